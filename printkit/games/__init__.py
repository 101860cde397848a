"""The built-in games. Each is loaded from its game.toml, exactly as a user's game is."""
