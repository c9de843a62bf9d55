"""Backing up, restoring and recovering. The store itself makes the daily copies."""
