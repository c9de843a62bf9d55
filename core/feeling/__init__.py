"""Catch My Feeling: its rules and views, hosting a session, and games from paper."""
