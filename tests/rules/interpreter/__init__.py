"""Play a game by walking its tree, as plainly as possible. The compiled rules are held to this.

A new sort of node needs one function: `@value.register` for what stands for something, and `@do.register`
for a statement. Importing this package registers them all.
"""

from tests.rules.interpreter import cards, choices, conditions, grids, statements, values  # noqa: F401
