"""Exports match both forms of GCC's dump: at `stage=original`, and in C at the default stage too."""

import json
from collections import Counter
from dataclasses import replace
from typing import Any

from ..case import Outcome, failed, passed, refused, skipped
from ..job import Job

FOLDERS = ("gcc.c-torture/execute", "duktape", "gtest", "g++.dg")

FORMS = ("raw", "text")
_LEAST_SHARE_OF_CXX_TEXT = 0.99


def export_and_dump(job: Job) -> dict[str, str] | Outcome:
    """Writes the dumps `raw` and `text`, and two exports. Returns the exports' files by their labels."""
    if {"-E", "-M", "-MM"} & set(job.case.flags):
        return skipped("GCC does not compile it")
    # The second C++ export leaves out what the project does not reach, which the comparison must allow for.
    second = ("C, default stage", "pre-genericize") if job.case.language == "c" else ("C++, project scope", "original")
    exports = {}
    for form, label, stage, scope in (
        ("raw", f"{job.case.language.upper()}, original", "original", "all"),
        ("text", *second, "project"),
    ):
        dump = f"-fdump-tree-original{'-raw' if form == 'raw' else ''}={form}"
        exports[label] = f"{stage}-{scope}.json"
        result = job.export("-fsyntax-only", dump, out=exports[label], stage=stage, scope=scope)
        if not result.ok:
            alone = job.compile("-fsyntax-only", dump)
            return failed(f"with the plugin: {result.cause}") if alone.ok else skipped("GCC does not compile it")
    dumps = [job.scratch / form for form in FORMS]
    if not all(dump.exists() and dump.stat().st_size for dump in dumps):
        return skipped("GCC dumps no function")
    return exports


def describe(finding: dict[str, Any]) -> str:
    sides = f": {finding['export']} | {finding['dump']}" if "export" in finding else ""
    return f"{finding['function']}: {finding.get('cause', finding['problem'])}{sides}"[:400]


def check(job: Job) -> Outcome:
    exports = export_and_dump(job)
    if isinstance(exports, Outcome):
        return exports
    verified = job.optree("verify", "--strict", *exports.values())
    outcome = passed() if verified.ok else failed(f"verify: {verified.cause}")
    counts: Counter[str] = Counter()
    for label, export, form in ((*item, form) for item in exports.items() for form in FORMS):
        result = job.optree("compare", "--json", export, form)
        if "has none of its functions" in result.stderr and "project" in export:
            continue
        if not result.stdout:
            return failed(f"{label}, {form}: {result.cause}")
        report = json.loads(result.stdout)
        counts.update({f"{label}, {form}: {key}": count for key, count in report["functions"].items() if count})
        for finding in report["findings"]:
            if finding["problem"] != "not_compared" or form == "raw" or job.case.language == "c":
                outcome = failed(f"{label}, {form}: {describe(finding)}")
            elif outcome == passed():
                outcome = refused(finding["cause"])
    return replace(outcome, counts=dict(counts))


def shortfall(totals: Counter[str]) -> str | None:
    matching, others = totals["C++, original, text: match"], totals["C++, original, text: not_compared"]
    if matching < _LEAST_SHARE_OF_CXX_TEXT * (matching + others):
        return f"only {matching} of {matching + others} C++ functions match the text dump"
    return None
