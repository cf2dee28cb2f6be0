"""Widgets, colours and key names that every part of the window uses."""
