"""The running chart of a game's feelings. Review draws the same bars."""
