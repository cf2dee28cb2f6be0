"""Imported writing: reading files, and keeping what they held."""
