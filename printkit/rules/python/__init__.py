"""Print the tree as Python. Text from users' files enters it only through `repr`."""
