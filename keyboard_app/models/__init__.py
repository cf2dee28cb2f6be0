"""The word and character models, and their mixture."""
