"""The pages in the browser, and the one server that they share."""
