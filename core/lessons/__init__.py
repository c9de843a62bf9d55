"""The unit of lessons, and leading a session through one."""
