"""The steps of pack.py."""
