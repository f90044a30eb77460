"""After each pass alone and after all, the tree verifies, and a round trip that passed still does."""

import json
from functools import partial

from .. import tangles
from ..case import Outcome, Status, failed, passed, skipped
from ..job import EXPORT, Job
from ..process import Result
from . import emit_c

FOLDERS = (*emit_c.FOLDERS, "tangles", "g++.dg", "g++.old-deja", "gtest")
INPUTS = {**emit_c.INPUTS, "tangles": tangles.cases}
PASSES = ("propagate", "fold-constants", "fold-branches", "hoist-invariants", "erase-unused")


class _Transformed(Job):
    """The same job, with the result of some passes as its export."""

    def __init__(self, job: Job, passes: str) -> None:
        super().__init__(job.case, job.tools, job.scratch)
        self.commands = job.commands
        self.passes = passes

    def export(self, *flags: str, out: str = EXPORT, **plugin_arguments: str) -> Result:
        return self.run("cp", f"{self.passes}.json", out)


def _transform(changed: list[str], job: Job) -> Outcome:
    """Writes PASS.json for each pass, which `transform` does only for a sound tree. Lists the new trees."""
    seen = set()
    for passes in (*PASSES, "all"):
        result = job.optree("transform", EXPORT, "--passes", passes, "--json", "-o", f"{passes}.json")
        if not result.ok:
            is_sound = job.optree("verify", EXPORT).ok
            return failed(f"{passes}: {result.cause}") if is_sound else skipped("the export is not sound")
        tree = (job.scratch / f"{passes}.json").read_bytes()
        if any(run["counts"] for run in json.loads(result.stdout)) and tree not in seen:
            changed.append(passes)
        seen.add(tree)
    reloaded = job.optree("verify", "all.json")
    return passed() if reloaded.ok else failed(f"all: {reloaded.cause}")


def check(job: Job) -> Outcome:
    changed: list[str] = []
    if not emit_c.accepts(job.case):
        has_export = job.export("-w", "-fsyntax-only").ok and (job.scratch / EXPORT).exists()
        return _transform(changed, job) if has_export else skipped("it has no export")
    # This round trip ends after its export. Only a failure needs the rest of it.
    outcome = emit_c.round_trip(job, partial(_transform, changed))
    for passes in changed if outcome.status == Status.PASSED else []:
        after = emit_c.round_trip(_Transformed(job, passes), optimized_too=passes == changed[-1])
        if after.status == Status.PASSED:
            continue
        plain = emit_c.round_trip(job)
        if plain.status != Status.PASSED:
            return skipped(f"it fails the round trip without passes: {plain.cause}")
        return failed(f"{passes}: {after.cause}")
    return outcome
