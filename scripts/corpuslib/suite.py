"""GCC's test suite: unpacking it, and the flags that its .exp files give to each folder."""

import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from . import directives
from .case import Case
from .storage import CORPUS, CorpusError, locked
from .targets import STANDARD_YEARS, Target

SUITE = CORPUS / "testsuite"
PARTS = ("gcc.c-torture", "gcc.dg", "c-c++-common", "g++.dg", "g++.old-deja", "g++.target", "gcc.target/i386")

# These need a build of several steps, which one compile cannot stand for.
_LEFT_OUT = ("g++.dg/modules", "g++.dg/pch")

_ARCHIVES = Path("/usr/src/gcc-12")


@dataclass(frozen=True)
class FolderRules:
    always: str = ""
    default: str = ""  # Unless the file has dg-options.
    action: str = "compile"  # Unless the file has dg-do.


_PEDANTIC = "-pedantic-errors -Wno-long-long"
_VECTORIZE = "-O2 -ftree-vectorize -fno-vect-cost-model"

# Folders of these names have the same rules under gcc.dg, g++.dg and c-c++-common.
_RULES_BY_TOPIC = {
    "analyzer": FolderRules(default="-fanalyzer"),
    "asan": FolderRules(always="-fsanitize=address -g"),
    "charset": FolderRules(default="-fexec-charset=IBM1047"),
    "debug": FolderRules(always="-g"),
    "goacc": FolderRules(always="-fopenacc"),
    "goacc-gomp": FolderRules(always="-fopenacc -fopenmp"),
    "gomp": FolderRules(always="-fopenmp"),
    "guality": FolderRules(always="-g"),
    "lto": FolderRules(always="-flto"),
    "tsan": FolderRules(always="-fsanitize=thread -g"),
    "vect": FolderRules(always=_VECTORIZE),
    **dict.fromkeys(("bprob", "compat", "dfp", "gcov", "graphite", "torture", "tree-prof"), FolderRules()),
}
_RULES_BY_FOLDER = {
    "gcc.c-torture/execute": FolderRules(action="run"),
    "gcc.c-torture/execute/ieee": FolderRules(always="-fno-inline", action="run"),
    "g++.dg": FolderRules(default=_PEDANTIC),
    "g++.dg/coroutines": FolderRules(always="-std=c++20", default=_PEDANTIC),
    "g++.dg/coroutines/torture": FolderRules(always="-fcoroutines -std=c++17", default=_PEDANTIC),
    "g++.old-deja": FolderRules(default=_PEDANTIC),
}


def unpack_source(folder: Path, members: Sequence[str], depth: int) -> None:
    """Fills a folder once, with paths below GCC's `gcc` folder that lose their first `depth` parts."""
    if folder.is_dir():
        return
    with locked(folder):
        if folder.is_dir():
            return
        archive = next(_ARCHIVES.glob("gcc-*.tar.xz"), None)
        if archive is None:
            raise CorpusError("the package gcc-12-source is not installed; run scripts/setup test")
        partial = folder.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir()
        options = ["--no-same-owner", f"--strip-components={2 + depth}", "--wildcards"]
        paths = [f"gcc-*/gcc/{member}" for member in members]
        if subprocess.run(["tar", "-xf", archive, "-C", partial, *options, *paths], check=False).returncode:
            raise CorpusError(f"cannot unpack {archive}")
        partial.rename(folder)


def unpack() -> None:
    unpack_source(SUITE, [f"testsuite/{part}" for part in PARTS], depth=1)


def files_in(folder: Path) -> list[Path]:
    """The C++ suites are taken whole. Elsewhere a subfolder is a suite of its own."""
    if not folder.relative_to(SUITE).as_posix().startswith("g++."):
        return list(folder.iterdir())
    left_out = tuple(f"{SUITE}/{name}/" for name in _LEFT_OUT)
    return [path for path in folder.rglob("*") if not str(path).startswith(left_out)]


def rules_for(name: str) -> FolderRules:
    """The rules of the nearest folder above a file that has some."""
    folders = name.split("/")[:-1]
    if folders == ["gcc.dg"]:
        return FolderRules(default="-ansi -pedantic-errors")
    while folders:
        if rules := _RULES_BY_FOLDER.get("/".join(folders)):
            return rules
        if len(folders) == 2 and folders[1] in _RULES_BY_TOPIC:
            return _RULES_BY_TOPIC[folders[1]]
        folders.pop()
    return FolderRules()


def read_case(name: str, source: Path, language: str, extra_flags: list[str]) -> Case:
    """Reads a file's directives. The extra flags come last, so that they win."""
    in_suite = source.is_relative_to(SUITE)
    rules = rules_for(name) if in_suite else FolderRules()
    found = directives.parse(source.read_text(encoding="latin-1"))

    def flags_for(recipe: directives.Recipe) -> list[str]:
        own = [flag.replace("$srcdir", str(SUITE)) for flag in recipe.flags(rules.default.split())]
        return rules.always.split() + own + extra_flags

    recipe = directives.evaluate(found, Target(language))
    flags = []
    if language == "c++" and (in_suite or found):
        standard = directives.choose_standard(found, flags_for(recipe))
        recipe = directives.evaluate(found, Target(language, STANDARD_YEARS[standard]))
        flags.append(f"-std=gnu++{standard}")
    if in_suite and (script := source.with_suffix(".x")).exists():
        flags += directives.flags_of_x_file(script.read_text(encoding="latin-1"))
    return Case(
        name,
        source,
        language,
        flags=tuple(flags + flags_for(recipe)),
        runs=recipe.supported and (recipe.action or rules.action) == "run",
        additional_sources=tuple(source.parent / other for other in recipe.additional_sources),
        packaged=in_suite,
    )
