"""`optree diff` says "same" for a copy with other lines, comments, names of locals and order of functions."""

import json
import re
from dataclasses import replace
from typing import Any

from ..case import Case, Outcome, failed, passed, skipped
from ..job import Job
from ..process import Result
from ..tokens import Source

FOLDERS = ("duktape", "stb")


def accepts(case: Case) -> bool:
    return case.language == "c"


def preprocess(job: Job) -> Source | None:
    """Both versions start from this, so that `__LINE__` has one value."""
    result = job.run(job.compiler, "-E", job.case.source, *job.case.flags)
    return Source(result.stdout) if result.ok else None


def export_text(job: Job, name: str, text: str, *flags: str) -> Result:
    """Compiles preprocessed text, and exports it to NAME.json."""
    path = job.scratch / f"{name}.{'ii' if job.case.language == 'c++' else 'i'}"
    path.write_text(text)
    return Job(replace(job.case, source=path), job.tools, job.scratch).export("-w", *flags, out=f"{name}.json")


def _only_locals(export: dict[str, Any]) -> set[str]:
    """The names that nothing but locals have, which can be replaced without parsing."""
    local = {row.get("name") for rows in export["definitions"] for row in rows if "register" in row}
    local |= {row["name"] for row in export["globals"].values() if "name" in row and "function" in row["attrs"]}
    others = [export["types"], [row for row in export["globals"].values() if "function" not in row["attrs"]]]
    taken = set(re.findall(r'"name": "(\w+)"', json.dumps(others)))
    return {name for name in local - taken if name and not name.startswith("__")}


def disguise(source: Source, locals_: set[str]) -> str:
    tokens = list(source.tokens)
    moved = []
    for declaration in source.declarations:
        if declaration.body is None or declaration.is_system:
            continue
        for index in declaration.indexes:
            if tokens[index] in locals_:
                tokens[index] += "_renamed"
            elif tokens[index] == ";":
                tokens[index] = "; /* another comment */\n"
        first, last = declaration.indexes[0], declaration.indexes[-1]
        moved.append("".join(tokens[first : last + 1]))
        tokens[declaration.body : last + 1] = [";"] + [""] * (last - declaration.body)
    return "".join(tokens) + "\n".join(reversed(moved)) + "\n"


def check(job: Job) -> Outcome:
    source = preprocess(job)
    if source is None or not export_text(job, "old", "".join(source.tokens), "-fsyntax-only").ok:
        return skipped("GCC does not compile it")
    copy = disguise(source, _only_locals(json.loads((job.scratch / "old.json").read_bytes())))
    if not export_text(job, "new", copy, "-fsyntax-only").ok:
        return skipped("GCC does not compile the copy")
    result = job.optree("diff", "old.json", "new.json")
    return passed() if result.ok and result.stdout == "same\n" else failed(result.cause)
