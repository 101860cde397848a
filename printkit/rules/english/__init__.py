"""Print the tree as explicit rules: no pronoun and no default is left, and they read back as the same tree."""
