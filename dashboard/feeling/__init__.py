"""Catch My Feeling: the Play tab, and the game on the stage and on devices."""
