"""Users' files as text."""

# chardet, because charset-normalizer reads short UTF-8 tables that hold − or ∞ as cp1252.
import chardet

# What Windows, spreadsheets and editors save.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def decoded(data: bytes) -> str:
    found = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)
    return data.decode(found["encoding"] or "utf-8-sig", errors="replace")
