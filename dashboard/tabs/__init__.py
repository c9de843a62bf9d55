"""One package a tab; each offers `show`."""
