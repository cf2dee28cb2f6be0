"""The page that is written on, and the pane around it."""
