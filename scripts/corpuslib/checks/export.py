"""The plugin changes nothing that GCC produces, and its export passes `verify --strict`."""

from ..case import Outcome, failed, passed, refused, skipped
from ..job import EXPORT, Fingerprint, Job
from ..process import Result

FOLDERS = (
    "gcc.c-torture/execute",
    "gcc.c-torture/compile",
    "gcc.dg/torture",
    "c-c++-common/gomp",
    "c-c++-common/goacc",
)


def _disturbance(job: Job, result: Result, with_plugin: Fingerprint) -> Outcome | None:
    """Looks again without the cache, since some output depends on the folder or on chance."""
    plain_result = job.compile()
    plain = job.fingerprint(plain_result)
    if plain == with_plugin:
        return None
    if plain != job.fingerprint(job.compile()):
        return refused("GCC's own output changes from run to run")
    if plain.assembly != with_plugin.assembly:
        return failed("the plugin changes the assembly")
    changed = sorted(set(result.stderr.splitlines()) ^ set(plain_result.stderr.splitlines()))
    return failed(": ".join(["the plugin changes the diagnostics", *changed[:1]]))


def check(job: Job) -> Outcome:
    if not job.compiles():
        return skipped("GCC does not compile it")
    result = job.export()
    if not result.ok:
        return failed(f"with the plugin: {result.cause}")
    with_plugin = job.fingerprint(result)
    if not (job.scratch / EXPORT).exists():
        return failed("the plugin wrote no export")
    verified = job.optree("verify", "--strict", EXPORT)
    if not verified.ok:
        return failed(f"verify: {verified.cause}")
    if with_plugin == job.baseline():
        return passed()
    return _disturbance(job, result, with_plugin) or passed()
