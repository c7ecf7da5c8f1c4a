"""The one door: lists, arrays and frames become checked, named arrays.

Whatever passes through here is finite, labelled and read-only. Whatever does not gets a
`ValueError` that names the row or column and says what to do.
"""

from helpers.inputs.arguments import as_choice, as_count, check_kind
from helpers.inputs.arrays import EPSILON, Booleans, Floats, Integers, blocks, one_thread
from helpers.inputs.frames import TableLike, as_frame
from helpers.inputs.labels import Labels, as_labels
from helpers.inputs.levels import Levels, as_levels, codes_among
from helpers.inputs.names import counted, listing, nfc, position, quote
from helpers.inputs.numbers import Numbers, as_numbers

__all__ = [
    "EPSILON",
    "Booleans",
    "Floats",
    "Integers",
    "Labels",
    "Levels",
    "Numbers",
    "TableLike",
    "as_choice",
    "as_count",
    "as_frame",
    "as_labels",
    "as_levels",
    "as_numbers",
    "blocks",
    "check_kind",
    "codes_among",
    "counted",
    "listing",
    "nfc",
    "one_thread",
    "position",
    "quote",
]
