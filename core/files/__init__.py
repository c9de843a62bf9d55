"""Reading users' files: tables, the rosters and score sheets in them, and pictures."""
