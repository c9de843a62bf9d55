"""One package a tab; each offers `show`.

The tab of a game other than the main one also offers `show_in_review`.
"""
