"""Typing into other programs on X11, through XTEST."""
