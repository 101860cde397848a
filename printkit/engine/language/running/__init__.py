"""What the compiled rules call while a game is played."""
