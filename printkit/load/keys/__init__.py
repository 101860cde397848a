"""The keys and tables of a game file, each read into its part of a Game."""
