"""What differs between languages: their packs, and telling them apart."""
