"""`optree diff` names the right function, variable or type for a one-token change that alters the code."""

import json
import random
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..case import Case, Outcome, failed, passed, skipped
from ..job import ASSEMBLY, Job
from ..tokens import Declaration, Source
from .diff_same import export_text, preprocess

FOLDERS = ("seeded",)

_STB = ("perlin", "rect_pack", "c_lexer", "dxt", "ds", "sprintf", "include", "hexwave")
_SAMPLES = Path("/usr/src/googletest/googletest/samples")
_SEEDS = 20
_ATTEMPTS = 150

_GROUPS = (
    *("+ -", "* /", "< <= > >=", "== !=", "&& ||", "& | ^", "<< >>", "++ --", "+= -= =", "! ~"),
    *("int long short char", "float double", "unsigned signed", "break continue", "struct union"),
)
_SWAPS = {word: group.split() for group in _GROUPS for word in group.split()}


def _seeded() -> list[Case]:
    """Ten small real sources, each with twenty seeds. A case's name is its seed."""
    sources = [Case(name, _SAMPLES / f"{name}.cc", "c++") for name in ("sample1", "sample2")]
    for name in (f"stb_{library}" for library in _STB):
        switch = f"-D{name.upper()}_IMPLEMENTATION"
        sources.append(Case(name, Path(f"/usr/include/stb/{name}.h"), "c", (switch,)))
    return [replace(each, name=f"{each.name}#{seed}") for each in sources for seed in range(_SEEDS)]


INPUTS = {"seeded": _seeded}


def _replacements(token: str, neighbours: list[str]) -> list[str]:
    if token in _SWAPS:
        return [other for other in _SWAPS[token] if other != token]
    if token[0].isdigit():
        return [re.sub(r"\d(?=\D*$)", lambda digit: str((int(digit[0]) + 1) % 8), token)]
    if token[0] == '"':
        return [f'"x{token[1:]}']
    return [word for word in neighbours if token.isidentifier() and word.isidentifier() and word != token]


def _functions(job: Job) -> dict[str, str]:
    """The code of each function in the assembly, without the numbers of labels and static locals."""
    text = re.sub(r"(?<=\w)\.\d+|\.L[A-Z]*\d+", ".", (job.scratch / ASSEMBLY).read_text(errors="replace"))
    found = re.findall(r"^\t\.type\t(\w+), @function\n(.*?)^\t\.size\t", text, re.M | re.S)
    return {**dict(found), "": re.sub(r"\t\.file.*", "", text)}


def _fault(differences: list[Any], changed: Declaration, index: int, recompiled: set[str]) -> str | None:
    """`recompiled` names the functions whose machine code changed."""
    inside = [each for each in differences if changed.first_line <= each["line"] <= changed.last_line]
    if not inside:
        return "the declaration that holds it is not named"
    if changed.body is not None and index > changed.body and inside != differences:
        return "more than its function is named"
    missed = recompiled - {each["name"] for each in differences}
    return f"the code of {min(missed)} changed, but it is not named" if missed else None


def _pick(source: Source, chance: random.Random) -> tuple[Declaration, int, str] | None:
    """Declarations are equally likely, so that types and tables get their share."""
    declaration = chance.choice([each for each in source.declarations if not each.is_system])
    index = chance.choice(declaration.indexes)
    options = _replacements(source.tokens[index], source.words(declaration))
    return (declaration, index, chance.choice(options)) if options else None


def check(job: Job) -> Outcome:
    source = preprocess(job)
    if source is None or not export_text(job, "old", "".join(source.tokens), "-O0").ok:
        return skipped("GCC does not compile it")
    before = _functions(job)
    chance = random.Random(job.case.name)
    picks = filter(None, (_pick(source, chance) for _ in range(10 * _ATTEMPTS)))
    for declaration, index, token in list(picks)[:_ATTEMPTS]:
        text = "".join([*source.tokens[:index], token, *source.tokens[index + 1 :]])
        if not export_text(job, "new", text, "-O0").ok or (after := _functions(job)) == before:
            continue
        result = job.optree("diff", "--json", "old.json", "new.json")
        if result.status not in (0, 1) or not result.stdout:
            return failed(result.cause)
        # A C++ symbol is not the name that diff prints.
        names = (before.keys() & after.keys()) - {""} if job.case.language == "c" else set()
        recompiled = {name for name in names if before[name] != after[name]}
        cause = _fault(json.loads(result.stdout), declaration, index, recompiled)
        change = f"{source.tokens[index]} to {token} after line {declaration.first_line}"
        return failed(f"{change}: {cause}") if cause else passed()
    return skipped("no seeded change alters the code")
