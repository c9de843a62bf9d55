"""Camera dials: printing them, and reading them on the host's screen."""
