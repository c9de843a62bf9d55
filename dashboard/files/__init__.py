"""Uploading a class list or a score sheet, and checking how it was read."""
