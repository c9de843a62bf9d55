"""Catch My Feeling on the stage. `director.py` chooses the screen, and each has one template."""
