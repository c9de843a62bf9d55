"""The host's screens during a session."""
