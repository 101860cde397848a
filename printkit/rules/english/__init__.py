"""Print the tree as explicit rules, with no pronoun and no default. They read back as the same tree."""
