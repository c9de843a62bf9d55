"""What the installer's shortcut starts: the dashboard, with a small window in place of a console.

It is two processes, so that the window shows at once and outlives a server that crashes.
"""
