"""The editor's files: reading and writing them exactly, and recovering unsaved text."""
