"""Plain rules: `syntax/` reads them, `phrases/` gives them meaning, and `running/` plays them."""
