"""Two C++ functions or variables with different symbols never share a name and identity.

Nor does a name depend on what else the unit declares first.
"""

import json
from collections import defaultdict
from typing import Any

from ..case import Case, Outcome, Status, failed, skipped
from ..job import EXPORT, Job

FOLDERS = ("gtest", "g++.dg")

# Its lambdas, unnamed types and templates move each of GCC's counters.
_PRELUDE = """
namespace optree_prelude {
enum { first }; struct { int field; } *unnamed;
template <class T> int pattern(T) { struct local {}; return 0; }
#if __cplusplus >= 201103L
inline int lambdas() { return [] { return pattern(1); }(); }
#endif
}
"""

Export = dict[str, Any]


def accepts(case: Case) -> bool:
    return case.language == "c++"


def identity(export: Export, key: str) -> str:
    """The name, and what tells apart the functions that GCC makes from one declaration."""
    entry = export["globals"][key]
    own = entry.get("attrs", {})
    name = own.get("signature") or own.get("qualified_name") or entry.get("name", "")
    parts = [name, *(json.dumps(own[part]) for part in ("special", "variant", "thunk") if part in own)]
    if "thunk" in own:
        parts.append(identity(export, own["origin"]))
    return " ".join(parts)


def _has_own_symbol(entry: dict[str, Any]) -> bool:
    """GCC's own temporaries have no names to keep apart, and `.LTHUNK` is its label for a thunk's target."""
    own = entry.get("attrs", {})
    is_temporary = own.get("artificial") and not entry.get("name") and "distinction" not in own
    return not own.get("symbol", ".L").startswith(".L") and not is_temporary


def _named(export: Export) -> dict[str, dict[str, Any]]:
    return {key: entry["attrs"] for key, entry in export["globals"].items() if _has_own_symbol(entry)}


def clashes(export: Export) -> list[str]:
    symbols = defaultdict(set)
    for key, own in _named(export).items():
        symbols[identity(export, key)].add(own["symbol"])
    return [f"{name} is {' and '.join(sorted(shared))}" for name, shared in symbols.items() if len(shared) > 1]


def _public_names(export: Export) -> dict[str, tuple[str, str]]:
    return {
        own["symbol"]: (identity(export, key), own.get("distinction", ""))
        for key, own in _named(export).items()
        if own.get("linkage") == "external"
    }


def renamed(export: Export, other: Export) -> list[str]:
    """The symbols that two units share, but name differently."""
    before, after = _public_names(export), _public_names(other)
    return [f"{before[symbol]} becomes {name}" for symbol, name in after.items() if before.get(symbol, name) != name]


def check(job: Job) -> Outcome:
    exported = job.export("-O0", "-fno-lto")
    if not exported.ok:
        return failed(exported.cause) if job.compile("-O0", "-fno-lto").ok else skipped("GCC does not compile it")
    export = json.loads((job.scratch / EXPORT).read_bytes())
    if found := clashes(export):
        return failed(f"one name for two symbols: {found[0]}")
    # A second compile costs as much as the first, and shows something only for these.
    if any("(lambda" in name or "(unnamed" in name or "#" in name or more for name, more in _public_names(export).values()):
        (job.scratch / "prelude.h").write_text(_PRELUDE, encoding="utf-8")
        moved = f'#include "prelude.h"\n#include "{job.case.source}"\n'
        (job.scratch / "moved.cpp").write_text(moved, encoding="utf-8")
        flags = (*job.case.flags, *job.plugin_flags(), "-O0", "-fno-lto", "-w", "-S", "-o", "moved.s")
        if job.run(job.compiler, "moved.cpp", *flags).ok:
            if found := renamed(export, json.loads((job.scratch / EXPORT).read_bytes())):
                return failed(f"a name depends on the unit: {found[0]}")
    return Outcome(Status.PASSED, counts={"symbols": len(_named(export))})
