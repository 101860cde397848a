"""Write a game's tree as a rulebook would put it.

`edition` knows the real numbers and cards, and `simplify` and `idioms` take the machinery out of the tree.
The classes from `mentions` up to `choices` word what is left, and `chapters` lays that out as a book.
`claims` goes the other way: it reads a written book's sentences as rules.
"""
