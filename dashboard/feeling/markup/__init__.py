"""HTML from views, for the stage, Review and devices alike."""
