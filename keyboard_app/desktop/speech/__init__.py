"""Reading aloud, with the system's own voices. Start at narrator.py."""
