"""From the readings of each line to the one tree that they mean."""
