"""The menus in the row above a game. Each is drawn only while it is open."""
