"""Telling whether a file has changed, and replacing one safely."""

import hashlib
import secrets
import shutil
from pathlib import Path


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def replace_file(file: Path, content: bytes) -> None:
    """In one step, so that an interruption leaves no half of a file. Links and modes are kept."""
    file = file.resolve()
    draft = file.with_name(f".{secrets.token_hex(8)}.draft")
    try:
        draft.write_bytes(content)
        if file.exists():
            shutil.copymode(file, draft)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
