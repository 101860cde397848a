"""The cache, the worker processes and the limits that they run under."""
