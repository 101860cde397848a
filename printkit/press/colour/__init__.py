"""Print-shop colour: ICC profiles, CMYK separation, and how far colours shift."""
