"""Each function has the same volatile accesses after `emit-c`, as GCC's own GIMPLE shows them."""

import re
from collections import Counter
from collections.abc import Callable

from .. import csmith
from ..case import Case, Outcome, Status, failed
from ..job import Job
from . import _rebuild

FOLDERS = (*_rebuild.FOLDERS, "csmith")
INPUTS: dict[str, Callable[[], list[Case]]] = {"csmith": csmith.cases}

_FUNCTION = re.compile(r"^;; Function .*? \((\S+), funcdef_no=.*", re.MULTILINE)
_BLOCK = re.compile(r"^  <bb \d+>", re.MULTILINE)
# A clobber only marks the end of an object's life.
_ACCESS = re.compile(r"^  (.*?) =\{v\} (?!\{CLOBBER)(.*);", re.MULTILINE)
# Only a value in SSA form ends like this, since the dump puts `D.` and a number after each variable.
_SCALAR = re.compile(r"[\w.$]*_\d+(\(\w+\))*")

# A function's name, and the accesses of one of its basic blocks in their order.
Run = tuple[str, tuple[str, ...]]


def accepts(case: Case) -> bool:
    """A file that neither says the word nor includes one of its own would cost two compiles and show nothing."""
    if case.language != "c":
        return False
    return csmith.is_generated(case) or bool(re.search(rb'volatile|_Atomic|include\s*"', case.source.read_bytes()))


def _direction(left: str, right: str) -> str:
    if _SCALAR.fullmatch(left):
        return "read"
    is_value = _SCALAR.fullmatch(right) or re.match(r"[-\d&]|Inf|Nan|__complex__", right.strip())
    return "write" if is_value else "copy"


def runs_in(dump: str) -> Counter[Run]:
    """Blocks are not told apart, since `emit-c` may write the arms of a branch in the other order."""
    parts = _FUNCTION.split(dump)
    runs: Counter[Run] = Counter()
    for symbol, body in zip(parts[1::2], parts[2::2]):
        # A nested function has a number, and may get another name.
        name = "a nested function" if re.search(r"\.\d+$", symbol) else symbol.removeprefix("*")
        for block in _BLOCK.split(body):
            if accesses := tuple(_direction(*sides) for sides in _ACCESS.findall(block)):
                runs[name, accesses] += 1
    return runs


def _runs_of(job: Job, dump: str) -> Counter[Run]:
    path = job.scratch / dump
    return runs_in(path.read_text(encoding="latin-1") if path.exists() else "")


def check(job: Job) -> Outcome:
    if csmith.is_generated(job.case):
        csmith.generate(job.case)
    # GCC marks the accesses when it builds the SSA form.
    outcome = _rebuild.export(job, "-fdump-tree-ssa-uid=source.ssa")
    if (outcome := outcome or _rebuild.compile_emitted(job, "-fdump-tree-ssa-uid=emitted.ssa")) is not None:
        return outcome
    before, after = _runs_of(job, "source.ssa"), _runs_of(job, "emitted.ssa")
    changes = [
        f"{verb} [{' '.join(accesses[:20])}] in {name}"
        for verb, runs in (("loses", before - after), ("adds", after - before))
        for name, accesses in list(runs)[:3]
    ]
    if changes:
        return failed(f"emit-c {', '.join(changes)}")
    return Outcome(Status.PASSED, counts={"volatile accesses": sum(len(run[1]) for run in before.elements())})
