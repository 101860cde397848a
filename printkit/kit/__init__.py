"""Run the stages in order: check and render, write and read back, then replace the kit."""
