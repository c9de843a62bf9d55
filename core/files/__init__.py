"""One reader for the tables that people save, and the rosters and sheets on top of it."""
