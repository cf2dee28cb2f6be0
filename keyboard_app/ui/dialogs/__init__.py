"""The window's own dialogs, each imported when it is first opened."""
