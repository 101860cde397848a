"""Plain rules. `syntax/` finds a line's readings, and `resolve/` turns them into one typed `tree/`.

`python/` prints the tree as code that calls `library/`, and `english/` prints it as explicit rules.
"""
