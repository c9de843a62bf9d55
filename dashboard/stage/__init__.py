"""The stage: live play as the class sees it, and the host's way to command it."""
