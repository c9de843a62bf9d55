"""What the dashboard's port and the room's port have in common."""
