"""Rat-a-Tat Cat: its rules and views, hosting a match, and matches from paper."""
