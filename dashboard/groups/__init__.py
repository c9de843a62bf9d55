"""The Groups tab, and keeping a paper sheet with a group."""
