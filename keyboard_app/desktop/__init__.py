"""Other programs and the system, without Qt."""
