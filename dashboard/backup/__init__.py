"""Backups: the Library's section, the download, and the daily copy."""
