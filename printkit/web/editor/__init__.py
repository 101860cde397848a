"""The editor: a page that changes a game's own files. The preview is its read-only form."""
