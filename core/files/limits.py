"""How large a user's file may be."""

MEGABYTE = 2**20

MAX_BYTES = 5 * MEGABYTE
MAX_UNPACKED_BYTES = 50 * MEGABYTE
MAX_ROWS = 5_000  # that are not empty, over all sheets
MAX_CELLS = 500_000
MAX_PAGES, MAX_LETTERS = 200, 200_000  # of a PDF
