"""A session of Catch My Feeling: seating it, starting it and running its tables."""
