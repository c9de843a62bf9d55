"""A game's result as a picture and as text, for a family's chat."""
