"""Run the stages in order: check and render (proofs), write and read back (parts), then replace the kit."""
