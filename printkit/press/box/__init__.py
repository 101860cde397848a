"""The box: its size, its dieline and its sheets."""
