"""The data that passes between the stages, and the small helpers that every stage needs."""
