"""A program behaves the same after export, `optree emit-c` and a second compile."""

from collections.abc import Callable
from dataclasses import replace

from .. import csmith, realworld
from ..case import Case, Outcome, failed, passed, refused, skipped
from ..job import EXPORT, Interrupted, Job
from ..process import PROGRAM_LIMITS
from ..storage import ROOT, digest, remembered

FOLDERS = ("gcc.c-torture/execute", "gcc.c-torture/execute/ieee", "gcc.dg/torture", "csmith", "duktape")
EMITTED = "emitted.c"

# Rewrites the file EXPORT in the job's folder. An outcome ends the check.
Step = Callable[[Job], Outcome | None]


def _duktape() -> list[Case]:
    case = realworld.duktape()
    main = ROOT / "tests/inputs/emit_c/duktape/main.c"
    return [replace(case, flags=(f"-I{case.source.parent}",), runs=True, additional_sources=(main,))]


INPUTS: dict[str, Callable[[], list[Case]]] = {"csmith": csmith.cases, "duktape": _duktape}


def accepts(case: Case) -> bool:
    return case.runs and case.language == "c"


def _behaviour(job: Job, source: str, flags: list[str], again: bool = False) -> dict[str, str]:
    """What the program prints, or why it fails. Cached by the text of its sources and the flags."""
    limits = csmith.LIMITS if csmith.is_generated(job.case) else PROGRAM_LIMITS
    others = job.case.additional_sources

    def build_and_run() -> dict[str, str]:
        result = job.run(job.compiler, source, *flags, *others, "-w", "-o", "program", "-lm")
        stage = "compile"
        if result.ok:
            result, stage = job.run_program(limits=limits), "run"
        if result.killed:
            raise Interrupted(f"killed while trying to {stage} {source}")
        return {"output": result.stdout} if result.ok else {"fault": f"{stage}: {result.cause}"}

    if again or (source != EMITTED and not job.case.packaged):
        return build_and_run()
    texts = [digest((job.scratch / path).read_bytes()) for path in (source, *map(str, others))]
    behaviour: dict[str, str] = remembered(["behaviour", job.tools.identity, flags, texts], build_and_run)
    return behaviour


def emit(job: Job) -> Outcome | None:
    """Writes EMITTED from EXPORT. An outcome says why it could not."""
    emitted = job.optree("emit-c", EXPORT, "-o", EMITTED)
    if emitted.ok:
        return None
    is_refusal = emitted.status == 2 and "cannot write" in emitted.stderr
    return refused(emitted.stderr.strip().rpartition("/")[2]) if is_refusal else failed(f"emit-c: {emitted.cause}")


def flags_for_emitted(job: Job) -> list[str]:
    """Those that the file names. Of the case's own, only what the linker and its other sources need."""
    with open(job.scratch / EMITTED, encoding="utf-8") as file:
        named = file.read(1 << 16).partition("Compile with:")[2].partition("*/")[0].split()
    kept = ("-l", "-L", "-Wl,", "-pthread", "-static", "-pie", "-no-pie", "-I", "-D")
    return named + [flag for flag in job.case.flags if flag.startswith(kept)]


def round_trip(job: Job, step: Step | None = None, optimized_too: bool = True) -> Outcome:
    """Compares the emitted program with the native one. `step` runs between export and emit."""
    is_random = csmith.is_generated(job.case)
    if is_random:
        csmith.generate(job.case)
    source, flags = str(job.case.source), list(job.case.flags)
    native = _behaviour(job, source, flags)
    if "fault" in native:
        return skipped(native["fault"])
    exported = job.export("-w", *["-fsyntax-only"] * is_random)
    if not exported.ok:
        return failed(f"with the plugin: {exported.cause}")
    if step is not None and (outcome := step(job)) is not None:
        return outcome
    if (outcome := emit(job)) is not None:
        return outcome
    for level in (["-O0"], ["-O2"]) if is_random and optimized_too else ([],):
        behaviour = _behaviour(job, EMITTED, flags_for_emitted(job) + level)
        if "fault" in behaviour:
            return failed(" ".join([*level, behaviour["fault"]]))
        # A program that prints addresses differs even from itself, and only its exit status counts.
        if behaviour != native and native == _behaviour(job, source, flags, again=True):
            return failed(" ".join([*level, "it prints something else"]))
    return passed()


def check(job: Job) -> Outcome:
    return round_trip(job)
