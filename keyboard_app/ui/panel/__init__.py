"""The side panel: what the model predicts, and why."""
