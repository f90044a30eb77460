"""The two compiles of a check that compares what GCC makes of a source with what it makes of the emitted C."""

from ..case import Outcome, failed, skipped
from ..job import ASSEMBLY, EXPORT, Job
from . import emit_c

FOLDERS = ("gcc.c-torture/execute", "gcc.c-torture/compile", "gcc.dg/torture", "duktape")

# The optimizer would remove and add what the checks look for, and an export does not record profiling.
_PLAIN = ("-O0", "-fno-lto", "-fno-profile-arcs", "-fno-profile-values", "-w")
_ENDLESS = {"gcc.c-torture/compile/asmgoto-5.c": "GCC 12 never finishes it at -O0"}


def export(job: Job, *flags: str) -> Outcome | None:
    """Compiles the case to ASSEMBLY and EXPORT. An outcome says why it could not."""
    if job.case.name in _ENDLESS:
        return skipped(_ENDLESS[job.case.name])
    exported = job.export(*_PLAIN, *flags)
    if exported.ok:
        has_both = (job.scratch / EXPORT).exists() and (job.scratch / ASSEMBLY).exists()
        return None if has_both else skipped("its options ask for no code")
    # The check `invalid` is for the files that expect an error, so they are not compiled again.
    if b"dg-error" in job.case.source.read_bytes() or not job.compile(*_PLAIN, *flags).ok:
        return skipped("GCC does not compile it")
    return failed(f"with the plugin: {exported.cause}")


def compile_emitted(job: Job, *flags: str) -> Outcome | None:
    """Writes the C of EXPORT, and compiles it to ASSEMBLY. An outcome says why it could not."""
    if (outcome := emit_c.emit(job)) is not None:
        return outcome
    compiled = job.run(job.compiler, emit_c.EMITTED, *emit_c.flags_for_emitted(job), "-w", *flags, "-S", "-o", ASSEMBLY)
    return None if compiled.ok else failed(f"the emitted file does not compile: {compiled.cause}")
