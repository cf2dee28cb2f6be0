"""Our IBus engine: a relay that answers every key at once, and a predictor in another process."""
