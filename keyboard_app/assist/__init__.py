"""The optional neural model, which sharpens the n-gram suggestions."""
