"""Opening, saving and recovering the text of an editor."""
