"""Catch My Feeling: the Play tab, and the game on devices and the projector."""
