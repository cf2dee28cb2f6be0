"""The parts that hang off the Engine: words, corpora, profile and inspect."""
