"""Users' files as text."""

import math

from charset_normalizer import from_bytes

# What Windows, spreadsheets and editors save. Latin-1 fits any bytes, so there is always a match.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]


def decoded(data: bytes) -> str:
    # No threshold: columns of numbers and LaTeX look like noise in any encoding.
    return str(from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf).best())
