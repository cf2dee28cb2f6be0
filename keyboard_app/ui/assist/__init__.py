"""The window's side of the neural assist."""
