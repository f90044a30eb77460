"""The files that failed a check, kept until they are checked again."""

import json
from pathlib import Path

from .case import Status
from .runner import Record
from .storage import locked, write_whole


def load(path: Path) -> dict[str, str]:
    """Maps the name of each case that failed to its folder."""
    failures: dict[str, str] = json.loads(path.read_bytes()) if path.exists() else {}
    return failures


def update(path: Path, records: list[Record]) -> None:
    with locked(path):
        failures = load(path)
        for record in records:
            if record.outcome.status == Status.FAILED:
                failures.setdefault(record.name, record.folder)
            else:
                failures.pop(record.name, None)
        write_whole(path, json.dumps(failures, indent=1, sort_keys=True))
