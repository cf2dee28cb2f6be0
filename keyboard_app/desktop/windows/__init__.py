"""Typing into other programs on Windows, through SendInput."""
