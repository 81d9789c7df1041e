"""Bytes to text, for files that do not say how they are encoded."""

import chardet

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252"]


def encoding_of(content: bytes) -> str | None:
    """None if it is not text."""
    return chardet.detect(content, max_bytes=len(content) + 1, include_encodings=ENCODINGS)[
        "encoding"
    ]
