"""Plain text: words, sentences and letter case."""
