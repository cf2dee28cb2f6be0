"""The window's side of the profile: importing, My words, and slow changes."""
