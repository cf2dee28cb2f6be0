"""What the model knows and why it predicts as it does, for the side panel and its commands."""
