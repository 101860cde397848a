"""A package, so that the browser closes as soon as these tests end."""
