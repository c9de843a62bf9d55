"""The Library tab: cards, dials, how to play, and the print kit."""
