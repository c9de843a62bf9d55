"""A morning in five minutes."""
