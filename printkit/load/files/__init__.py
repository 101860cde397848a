"""A game file as it is typed: its TOML, its tables, and the files that it names or extends."""
