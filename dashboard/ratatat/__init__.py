"""Rat-a-Tat Cat: its tab, and the game on devices and the projector."""
