"""CSS that WeasyPrint reads or lays out otherwise than a browser does."""
