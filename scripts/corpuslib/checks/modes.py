"""In each way to run the compiler, its output, diagnostics and exit status are the same with the plugin."""

import shutil
from collections import Counter
from dataclasses import astuple, dataclass, replace

from ..case import Outcome, failed, passed, refused, skipped
from ..job import ASSEMBLY, EXPORT, REPEATABLE, Fingerprint, Job

FOLDERS = ("gcc.c-torture/execute", "gcc.c-torture/compile", "c-c++-common/gomp", "g++.dg")

_ASSEMBLER_INPUT = "input.S"
_SECOND_PLUGIN = ("-fplugin=./second.so", "-fplugin-arg-second-out=second.json")


@dataclass(frozen=True)
class Mode:
    name: str
    flags: str
    exports: bool = True
    route: str = "file"  # Or "standard input", or "assembler" for the assembly of the mode before.
    beside_second_plugin: bool = False


# Options that do not meet inside the compiler share a run, which halves the time.
MODES = (
    # The second run of -fcompare-debug would find standard input empty.
    Mode("-O0 from standard input, beside a second plugin", "-S -O0 -fno-compare-debug", True, "standard input", True),
    Mode("assembler input", "-c", exports=False, route="assembler"),
    Mode("-O2 -g -fcompare-debug", "-S -O2 -g -fcompare-debug"),
    Mode("-O2 -flto -fopenmp", "-S -O2 -flto -fopenmp"),
    Mode("sanitizers and -save-temps", "-S -fsanitize=address,undefined -save-temps"),
    Mode("-E", "-E", exports=False),
    Mode("-M", "-M", exports=False),
)


def _compile(job: Job, mode: Mode, with_plugin: bool) -> Fingerprint:
    """Whatever the mode produces goes to ASSEMBLY."""
    for output in (ASSEMBLY, EXPORT):
        (job.scratch / output).unlink(missing_ok=True)
    source, flags = job.case.source, [*job.case.flags, *REPEATABLE, *mode.flags.split(), "-o", ASSEMBLY]
    if with_plugin:
        flags += [*job.plugin_flags(), *(_SECOND_PLUGIN if mode.beside_second_plugin else ())]
    if mode.route == "standard input":
        command = (job.compiler, "-x", job.case.language, "-", "-iquote", str(source.parent), *flags)
        return job.fingerprint(job.run(*command, stdin=source))
    return job.fingerprint(job.run(job.compiler, _ASSEMBLER_INPUT if mode.route == "assembler" else source, *flags))


def _check_mode(job: Job, mode: Mode) -> Outcome:
    plain = Fingerprint(*job.cached(repr(mode), lambda: astuple(_compile(job, mode, with_plugin=False))))
    with_plugin = _compile(job, mode, with_plugin=True)
    # When the two runs of -fcompare-debug differ, the driver fails after the compiler proper has succeeded.
    may_export = mode.exports and "-fcompare-debug" in mode.flags and with_plugin.status != 0
    if not may_export and (job.scratch / EXPORT).exists() != (mode.exports and with_plugin.status == 0):
        return failed("there is an export" if (job.scratch / EXPORT).exists() else "there is no export")
    # Some output depends on the folder or on chance, so the cache is not the last word.
    if with_plugin == plain or with_plugin == (plain := _compile(job, mode, with_plugin=False)):
        return passed()
    if plain != _compile(job, mode, with_plugin=False):
        return refused("GCC's own output changes from run to run")
    changed = [part for part, value in vars(plain).items() if value != getattr(with_plugin, part)]
    return failed(f"the plugin changes the {' and '.join(changed)}")


def check(job: Job) -> Outcome:
    if not job.compiles():
        return skipped("GCC does not compile it")
    shutil.copy(job.tools.build / "optree.so", job.scratch / "second.so")
    counts: Counter[str] = Counter()
    for mode in MODES:
        if mode.route == "assembler":
            if not (job.scratch / ASSEMBLY).exists():
                continue
            (job.scratch / ASSEMBLY).rename(job.scratch / _ASSEMBLER_INPUT)
        outcome = _check_mode(job, mode)
        if outcome != passed():
            return replace(outcome, cause=f"{mode.name}: {outcome.cause}")
        counts[f"the same: {mode.name}"] += 1
    return replace(passed(), counts=dict(counts))
