"""The limits that the manual states."""

MB = 2**20
MAX_BYTES = 10 * MB
MAX_UNPACKED_BYTES = 200 * MB
MAX_ROWS = 100_000
MAX_FEATURES = 200
"""After one-hot coding."""
MAX_CLASSES = 20
MAX_ROUNDS = 1_000

MAX_COLUMNS = 1_000
"""In the file, used or not."""
MAX_CELLS = 10_000_000
MAX_FILLED_LINES = MAX_ROWS + 1_000
"""Splitting stops here. The margin is for titles, totals and notes."""
MAX_LINES = 2**20
"""With blank ones: the height of a spreadsheet."""

WORKBOOK_SECONDS = 20
WORKBOOK_MEMORY = 1024 * MB
