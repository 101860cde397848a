"""Play the games of a study."""
