"""What a check is given, and what it answers."""

from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path


@dataclass(frozen=True)
class Case:
    """A source file and the way to compile it."""

    name: str
    source: Path
    language: str  # "c" or "c++"
    flags: tuple[str, ...] = ()
    runs: bool = False  # It is a program that exits with 0 when all is well.
    additional_sources: tuple[Path, ...] = ()  # The rest of that program.
    packaged: bool = False  # Nobody edits its headers, so results may be cached.


class Status(Enum):
    SKIPPED = "skipped"  # GCC alone cannot compile or run the file.
    PASSED = "passed"
    REFUSED = "refused"
    FAILED = "failed"


@dataclass(frozen=True)
class Outcome:
    status: Status
    cause: str = ""
    counts: dict[str, int] = field(default_factory=dict)  # The report adds them up over all files.


def passed() -> Outcome:
    return Outcome(Status.PASSED)


def skipped(cause: str) -> Outcome:
    return Outcome(Status.SKIPPED, cause)


def refused(cause: str) -> Outcome:
    return Outcome(Status.REFUSED, cause)


def failed(cause: str) -> Outcome:
    return Outcome(Status.FAILED, cause)
