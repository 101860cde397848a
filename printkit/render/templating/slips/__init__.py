"""Find typing slips in templates and style sheets, which a browser would pass over."""
