"""The command line, the host's dashboard and the room. Internal."""
