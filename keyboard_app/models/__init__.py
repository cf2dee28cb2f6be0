"""The user's counts and the open document, mixed with a language's own model."""
