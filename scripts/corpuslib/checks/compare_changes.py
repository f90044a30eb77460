"""`optree compare` catches each seeded change to an export that the dump shows."""

import json
import random
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from ..case import Outcome, failed, passed, skipped
from ..changes import CHANGES, Callees, Definition, Row, callees_by_type
from ..job import Job
from .compare import FORMS, export_and_dump

FOLDERS = ("duktape", "gtest", "stb")

_CHANGED = "changed.json"
_SHARE_OF_FUNCTIONS_TO_DROP = 0.02


@dataclass(frozen=True)
class Seeded:
    kind: str
    rows: list[Row]  # Empty for a dropped function.
    shown_by: tuple[str, ...]


def _seed(rows: list[Row], unit: dict[str, Any], callees: Callees, chance: random.Random) -> Seeded | None:
    if chance.random() < _SHARE_OF_FUNCTIONS_TO_DROP:
        return Seeded("dropped function", [], FORMS)
    definition = Definition(json.loads(json.dumps(rows)), unit, callees, chance)
    for change in chance.sample(CHANGES, len(CHANGES)):
        if row := change(definition):
            shown_by = tuple(form for form in FORMS if not definition.may_hide(form, row))
            return Seeded(change.__name__.replace("_", " "), definition.result(), shown_by)
    return None


def _can_change(rows: list[Row], unit: dict[str, Any]) -> bool:
    """A function that GCC dumps, and in which no nested function could take the blame."""
    if rows[0]["op"] != "function_decl" or any(row.get("op") == "function_decl" for row in rows[1:]):
        return False
    return not {"variant", "consteval"} & set(unit["globals"][rows[0]["operands"][0]].get("attrs", {}))


def _write(job: Job, unit: dict[str, Any], seeds: dict[int, Seeded]) -> list[int]:
    """Puts one definition on each line after the first. Returns their indexes."""
    changed = {index: seeds[index].rows if index in seeds else rows for index, rows in enumerate(unit["definitions"])}
    kept = [index for index, rows in changed.items() if rows]
    before, after = json.dumps({**unit, "definitions": None}).split('"definitions": null')
    lines = ",\n".join(json.dumps(changed[index]) for index in kept)
    (job.scratch / _CHANGED).write_text(f'{before}"definitions": [\n{lines}]{after}')
    return kept


def _write_sound(job: Job, unit: dict[str, Any], seeds: dict[int, Seeded]) -> None:
    """Takes back the changes that the verifier rejects, since the comparison would never see them."""
    while True:
        kept = _write(job, unit, seeds)
        violations = json.loads(job.optree("verify", "--json", _CHANGED).stdout)[0]["violations"]
        if not [seeds.pop(index) for index in {kept[each["line"] - 2] for each in violations} & set(seeds)]:
            return


def _try(job: Job, export: str, counts: Counter[str]) -> str | None:
    """Changes each function once. Returns what went wrong."""
    unit = json.loads((job.scratch / export).read_bytes())
    chance = random.Random(f"{job.case.name} {export}")
    changeable = [(index, rows) for index, rows in enumerate(unit["definitions"]) if _can_change(rows, unit)]
    callees = callees_by_type(unit)
    seeds = {index: seeded for index, rows in changeable if (seeded := _seed(rows, unit, callees, chance))}
    _write_sound(job, unit, seeds)
    keys = {index: unit["definitions"][index][0]["operands"][0] for index in seeds}
    dropped = sum(not seeded.rows for seeded in seeds.values())
    if dropped == len(changeable):
        return None
    missed = []
    for form in FORMS:
        result = job.optree("compare", "--json", _CHANGED, form)
        if not result.stdout:
            return f"{form}: {result.cause}"
        report = json.loads(result.stdout)
        if report["functions"]["missing_in_export"] != dropped:
            return f"{form}: {dropped} functions were dropped, and {report['functions']['missing_in_export']} are missing"
        caught = {each.get("key") for each in report["findings"] if each["problem"] == "differs"}
        if innocent := caught - set(keys.values()):
            return f"{form}: {min(innocent)} differs, but was not changed"
        declined = {each.get("key") for each in report["findings"] if each["problem"] == "not_compared"}
        for index, seeded in seeds.items():
            is_caught = keys[index] in caught or not seeded.rows
            if not is_caught and form in seeded.shown_by and keys[index] not in declined:
                missed.append(f"{seeded.kind} in {keys[index]} ({form})")
            counts[f"{form}: {'caught' if is_caught else 'not compared' if keys[index] in declined else 'not shown'}"] += 1
    counts.update(f"seeded: {seeded.kind}" for seeded in seeds.values())
    return f"{len(missed)} changes to {export} are not caught: {', '.join(missed[:10])}" if missed else None


def check(job: Job) -> Outcome:
    exports = export_and_dump(job)
    if isinstance(exports, Outcome):
        return exports
    counts: Counter[str] = Counter()
    # In C++ the smaller export is enough, as both are of one stage.
    for export in list(exports.values())[job.case.language == "c++" :]:
        if fault := _try(job, export, counts):
            return failed(fault)
    return replace(passed(), counts=dict(counts)) if counts else skipped("no change applies")
