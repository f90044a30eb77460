"""Random programs from csmith. Each prints a checksum of all its variables."""

import shutil
import tempfile
from pathlib import Path

from . import process
from .case import Case
from .storage import CORPUS, CorpusError, digest, write_whole

# Csmith's defaults, apart from these limits on size. Bit-fields, packed structs, unions and volatiles stay.
OPTIONS = "--max-funcs 4 --max-block-depth 4 --max-array-dim 2 --max-array-len-per-dim 5".split()
SEEDS = range(1, 561)
# A program that ends at all does so within milliseconds.
LIMITS = process.Limits(cpu_seconds=1, memory_bytes=2 << 30, file_bytes=1 << 20)

_FOLDER = CORPUS / "csmith" / digest(" ".join(OPTIONS).encode())[:8]


def cases() -> list[Case]:
    """Their sources only exist after `generate`, so that a sample costs no more than its size."""
    if shutil.which("csmith") is None:
        raise CorpusError("csmith is not installed; run scripts/setup test")
    flags = ("-w", "-I/usr/include/csmith")
    return [Case(f"csmith/{seed}", _FOLDER / f"{seed}.c", "c", flags, True, packaged=True) for seed in SEEDS]


def is_generated(case: Case) -> bool:
    return case.source.parent == _FOLDER


def generate(case: Case) -> None:
    if case.source.exists():
        return
    # Csmith leaves a file in the folder where it runs.
    with tempfile.TemporaryDirectory() as folder:
        result = process.run(["csmith", "--seed", case.source.stem, *OPTIONS], Path(folder))
    if not result.ok:
        raise CorpusError(f"csmith: {result.cause}")
    write_whole(case.source, result.stdout)
