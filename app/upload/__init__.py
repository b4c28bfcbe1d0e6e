"""A user's table, from bytes to X and y, in memory.

bytes -> Grid (delimited, workbook) -> Layout -> a Survey of each column -> roles -> Table
"""

from .messages import Message, Remedy, TableError
from .reader import Upload, penguins, read, read_file
from .records import Choices, Column, Feature, Options, Reading, Row, Table

__all__ = [
    "Choices",
    "Column",
    "Feature",
    "Message",
    "Options",
    "Reading",
    "Remedy",
    "Row",
    "Table",
    "TableError",
    "Upload",
    "penguins",
    "read",
    "read_file",
]
