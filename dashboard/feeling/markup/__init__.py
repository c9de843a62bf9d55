"""HTML from views, for the host, the projector and devices alike."""
