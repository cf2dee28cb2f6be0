"""The window. This is the only package that imports Qt."""

# Before PySide, whose import hook reads the source of every module that is loaded after it.
import keyboard_app.session.session  # noqa: F401
