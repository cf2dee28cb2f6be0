"""The rules of editing, free of Qt: accepting, spacing, undo steps, and what gets learned."""
