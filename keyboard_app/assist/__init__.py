"""The neural assist: a small language model that refines the n-grams' suggestions."""
