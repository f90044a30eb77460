"""The .corpus folder, which several runs may use at once."""

import fcntl
import hashlib
import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
CORPUS = (ROOT / ".corpus").resolve()


class CorpusError(Exception):
    """A run cannot start. The text says why."""


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps other runs that lock the same path waiting."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(f"{path}.lock", "w", encoding="utf-8") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def write_whole(path: Path, text: str) -> None:
    """Writes a file so that no reader sees a part of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = Path(f"{path}.{os.getpid()}")
    partial.write_text(text, encoding="utf-8")
    partial.replace(path)


def remembered(key: object, compute: Callable[[], Any]) -> Any:
    """The JSON value that is stored under a key, computed on first use."""
    name = digest(json.dumps(key).encode())
    path = CORPUS / "cache" / name[:2] / name[2:]
    try:
        return json.loads(path.read_bytes())
    except FileNotFoundError:
        text = json.dumps(compute())
        write_whole(path, text)
        return json.loads(text)
