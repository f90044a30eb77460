"""Invalid source gives GCC's own errors and exit status, and no export."""

from ..case import Case, Outcome, failed, passed, refused, skipped
from ..job import EXPORT, Job

FOLDERS = ("gcc.dg", "c-c++-common", "g++.dg", "g++.old-deja")


def accepts(case: Case) -> bool:
    return b"dg-error" in case.source.read_bytes()


def check(job: Job) -> Outcome:
    if job.baseline().status == 0:
        return skipped("GCC accepts it")
    result = job.export()
    with_plugin = job.fingerprint(result)
    if (job.scratch / EXPORT).exists():
        return failed("the plugin wrote an export")
    if with_plugin == job.baseline() or with_plugin == (again := job.fingerprint(job.compile())):
        return passed()
    if again != job.fingerprint(job.compile()):
        return refused("GCC's own output changes from run to run")
    return failed(f"the plugin changes how the compile ends: {result.cause}")
