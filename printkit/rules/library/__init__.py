"""What compiled rules call, and the game in progress that they act on."""
