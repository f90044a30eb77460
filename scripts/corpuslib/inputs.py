"""From the names on the command line to cases."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from . import realworld, suite
from .case import Case
from .storage import CorpusError

_LANGUAGES = {".c": "c", ".C": "c++", ".cc": "c++", ".cpp": "c++", ".cxx": "c++"}

Item = TypeVar("Item")


def _locate(name: str) -> Path:
    if name.partition("/")[0] in {part.partition("/")[0] for part in suite.PARTS}:
        suite.unpack()
        path = suite.SUITE / name
    else:
        path = Path(name)
    if not path.exists():
        raise CorpusError(f"{name}: no such file or folder, here or in GCC's test suite")
    return path.resolve()


def _read(source: Path, common_language: str, flags: list[str]) -> Case:
    name = str(source).removeprefix(f"{suite.SUITE}/")
    language = common_language if name.startswith("c-c++-common/") else _LANGUAGES[source.suffix]
    return suite.read_case(name, source, language, flags)


def with_flags(cases: Sequence[Case], flags: Sequence[str]) -> list[Case]:
    return [replace(case, flags=(*case.flags, *flags)) for case in cases]


def cases_in(name: str, common_language: str = "c", flags: Sequence[str] = ()) -> list[Case]:
    """The cases of a real-world input, a folder or a file, in a fixed order."""
    if name in realworld.INPUTS:
        case = realworld.INPUTS[name]()
        if not case.source.exists():
            raise CorpusError(f"{case.source} is not installed; run scripts/setup test")
        return with_flags([case], flags)
    path = _locate(name)
    if path.is_file():
        files = [path]
    else:
        files = suite.files_in(path) if path.is_relative_to(suite.SUITE) else list(path.rglob("*"))
    sources = sorted((file for file in files if file.suffix in _LANGUAGES and file.is_file()), key=str)
    if not sources:
        raise CorpusError(f"{name}: no C or C++ source")
    return [_read(source, common_language, list(flags)) for source in sources]


def sample(items: Sequence[Item], count: int) -> list[Item]:
    """The middle item of each of `count` equal stretches."""
    if count >= len(items):
        return list(items)
    return [items[(2 * index + 1) * len(items) // (2 * count)] for index in range(count)]
