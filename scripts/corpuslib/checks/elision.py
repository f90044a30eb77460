"""The constructors and destructors that are not marked `elided` are the ones that run.

The program prints, for each function `case_*`, how many objects of class T it made, copied and destroyed.
"""

import json
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..case import Case, Outcome, failed, passed
from ..job import EXPORT, Job

Row = dict[str, Any]

_PROGRAM = Case("elision", Path(__file__).resolve().parents[3] / "tests/inputs/elision.cpp", "c++")
_MODES = [(f"-std=gnu++{year}", *extra) for year in (98, 11, 17, 23) for extra in ((), ("-fno-elide-constructors",))]
_COUNTED = ("T::T(int)", "T::T(const T &)", "T::~T()")

FOLDERS = ("counting",)
INPUTS = {"counting": lambda: [replace(_PROGRAM, name=" ".join(("elision", *mode)), flags=mode) for mode in _MODES]}


class Simulation:
    """Follows the one path on which every condition is true and nothing throws."""

    def __init__(self, export: dict[str, Any]) -> None:
        self._globals = export["globals"]
        self._types = export["types"]
        self._definitions = {rows[0]["operands"][0]: rows for rows in export["definitions"] if "operands" in rows[0]}

    def counts(self, key: str) -> Counter[str]:
        signature = self._globals[key].get("attrs", {}).get("signature")
        if signature in _COUNTED:
            return Counter([signature])
        origin = self._globals[key].get("attrs", {}).get("origin", key)
        rows = self._definitions.get(origin)
        counts: Counter[str] = Counter()
        if rows:
            children = defaultdict(list)
            for row in rows[1:]:
                children[row["parent"]].append(row)
            self._run(rows[0], children, counts)
        return counts

    def _run(self, row: Row, children: dict[int, list[Row]], counts: Counter[str]) -> bool:
        """Returns whether the function has returned."""
        kind, attributes = row.get("op"), row.get("attrs", {})
        if kind == "else" or attributes.get("when") == "exception":
            return False
        if kind == "target_expr" and self._types[row["type"]]["kind"] == "boolean_type":
            return self._run(children[row["id"]][0], children, counts)
        if kind in ("call_expr", "aggr_init_expr") and not attributes.get("elided"):
            counts.update(self.counts(row["operands"][0]))
        returned = False
        for child in children[row["id"]]:
            if not returned or child.get("op") == "cleanup":
                returned |= self._run(child, children, counts)
        return returned or kind == "return_expr"


def differences(printed: str, export: dict[str, Any]) -> list[str]:
    simulation = Simulation(export)
    found = []
    for name, *ran in map(str.split, printed.splitlines()):
        counts = simulation.counts("@" + name)
        exported = [str(counts[signature]) for signature in _COUNTED]
        if exported != ran:
            found.append(f"{name} ran {'/'.join(ran)}, but the export has {'/'.join(exported)}")
    return found


def check(job: Job) -> Outcome:
    printed = job.native_output()
    if not printed or not job.export().ok:
        return failed("the program does not build and run")
    found = differences(printed, json.loads((job.scratch / EXPORT).read_bytes()))
    return failed("; ".join(found)) if found else passed()
