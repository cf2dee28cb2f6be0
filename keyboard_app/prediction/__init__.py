"""From the models to a list of words: ranking, letter case, gaps and phrases."""
