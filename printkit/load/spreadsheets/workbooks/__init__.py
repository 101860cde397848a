"""Read xlsx, ods and xls files into sheets of text."""
