"""Rat-a-Tat Cat: its tab, and the game on the stage and on devices."""
