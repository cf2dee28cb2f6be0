"""What is wrong, what was meant, and which language it is."""
