"""Read pictures, and prepare them for a PDF."""
