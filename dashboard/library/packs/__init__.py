"""The Library's packs: looking at lessons, editing copies of them, and handing them on."""
