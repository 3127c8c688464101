"""The key that signs cookies and forms when the operator supplies none."""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

# Below these, `check --deploy` calls a key weak.
KEY_LENGTH, KEY_VARIETY = 50, 5


def stored_secret_key(path: Path) -> str:
    """Read the key, first making it if there is none."""
    if not path.exists():
        # Linking a finished file means that processes starting together agree on one whole key.
        with NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return read_key(path)


def read_key(path: Path) -> str:
    """Nothing, if the file is not even text."""
    try:
        return path.read_text().strip()
    except UnicodeDecodeError:
        return ""


def is_strong(key: str) -> bool:
    return len(key) >= KEY_LENGTH and len(set(key)) >= KEY_VARIETY
