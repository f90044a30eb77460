"""Adding an attribute or pragma that GCC honours changes the export, on each subject that takes it.

The names come from GCC's own tables. GCC honours one where it compiles it without a word.
"""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from .. import suite
from ..case import Case, Outcome, Status, failed, skipped
from ..job import EXPORT, Job
from ..storage import CORPUS, CorpusError
from . import _attribute_samples as samples

FOLDERS = ("gnu", "standard", "x86", "pragmas")

_SOURCE = CORPUS / "gcc-tables"
_COMMON, _C, _CXX, _PRAGMAS = "c-family/c-attribs.cc", "c/c-decl.cc", "cp/tree.cc", "c-family/c-pragma.cc"
_X86, _ARM, _ARM_PRAGMAS = "config/i386/i386-options.cc", "config/arm/arm.cc", "config/arm/arm.h"
_TABLES = {
    "gnu": ((_COMMON, "c_common_attribute_table"), (_COMMON, "c_common_format_attribute_table"), (_CXX, "cxx_attribute_table")),
    "standard": ((_C, "std_attribute_table"), (_CXX, "std_attribute_table")),
    "x86": ((_X86, "ix86_attribute_table"),),
    "arm": ((_ARM, "arm_attribute_table"),),
}
_PRAGMA_FILES = {"pragmas": _PRAGMAS, "arm-pragmas": _ARM_PRAGMAS}
_MACHINES = {"x86": "x86_64", "arm": "arm", "arm-pragmas": "arm"}
_TARGET_OPTIONS = {"x86_64": '"avx2"', "arm": '"thumb"', "aarch64": '"+crc"'}
_LANGUAGES = {"c": ("-xc", "-std=gnu2x", "-DEXTERN_C="), "c++": ("-xc++", "-std=gnu++20", '-DEXTERN_C=extern "C"')}


def _read(path: str) -> str:
    suite.unpack_source(_SOURCE, (_COMMON, _C, _CXX, _PRAGMAS, _X86, _ARM, _ARM_PRAGMAS), depth=0)
    return (_SOURCE / path).read_text(encoding="utf-8")


def _cases(folder: str, names: set[str], unexplained: set[str]) -> list[Case]:
    if unexplained or not names:
        raise CorpusError(f"{folder}: no sample and no reason for: {' '.join(sorted(unexplained)) or 'an empty table'}")
    return [Case(f"{folder}/{name}", _SOURCE, "c") for name in sorted(names)]


def _attributes(folder: str) -> list[Case]:
    """A name with a space or a star is GCC's note to itself, which no source can spell."""
    least_arguments: dict[str, str] = {}
    for path, table in _TABLES[folder]:
        rows = _read(path).partition(f" {table}[] =")[2].partition("\n};")[0]
        least_arguments |= re.findall(r'\{ "(\w+)",\s*(\d+)', rows)
    names = least_arguments.keys() - samples.NOT_TRIED.keys()
    return _cases(folder, names, {name for name in names if least_arguments[name] != "0"} - samples.SAMPLES.keys())


def _pragmas(folder: str) -> list[Case]:
    """The directives of OpenMP and OpenACC are operations, which the `export` and `compare` checks cover."""
    calls = re.findall(r'register_\w*pragma\w* \((?:parse_in, )?(?:0|"(\w+)"),\s*"(\w+)"', _read(_PRAGMA_FILES[folder]))
    names = {f"{space} {name}".strip() for space, name in calls} - samples.PRAGMAS_NOT_TRIED.keys()
    return _cases(folder, names, names - samples.PRAGMAS.keys())


INPUTS: dict[str, Callable[[], list[Case]]] = {
    **{folder: partial(_attributes, folder) for folder in _TABLES},
    **{folder: partial(_pragmas, folder) for folder in _PRAGMA_FILES},
}


@dataclass(frozen=True)
class Trial:
    subject: str
    language: str
    source: str
    added: str
    flags: tuple[str, ...] = ()


def _trials(folder: str, name: str) -> Iterator[Trial]:
    sample = samples.SAMPLES.get(name, samples.Sample())
    for language in _LANGUAGES:
        if folder in _PRAGMA_FILES:
            yield from (Trial(f"'{source}'", language, source, added) for added, source in samples.PRAGMAS[name])
            continue
        subjects = samples.SUBJECTS | (samples.CXX_SUBJECTS if language == "c++" else {})
        subjects |= {"its own subject": sample.subject} if sample.subject else {}
        for subject, source in subjects.items():
            for arguments in sample.arguments if (name, subject) not in samples.WITHOUT_EFFECT else ():
                if folder == "standard":
                    yield Trial(subject, language, samples.STANDARD_PLACES.get(subject, source), f"[[{name}{arguments}]]")
                else:
                    yield Trial(subject, language, source, f"__attribute__(({name}{arguments}))", sample.flags)


def without_places(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: without_places(each) for key, each in value.items() if key not in ("loc", "near", "provenance", "macros")}
    return [without_places(each) for each in value] if isinstance(value, list) else value


def _export(job: Job, trial: Trial, added: str, machine: str) -> Any:
    """None unless GCC compiles it without a word."""
    source = samples.PRELUDE + trial.source.replace("@", added) + "\n"
    option = _TARGET_OPTIONS.get(machine, '"default"')
    (job.scratch / "sample").write_text(source.replace("TARGET_OPTION", option), encoding="utf-8")
    flags = (*_LANGUAGES[trial.language], *trial.flags, *job.case.flags, *job.plugin_flags())
    result = job.run(job.tools.gcc, "-fsyntax-only", "-Wunknown-pragmas", *flags, "sample")
    if not result.ok or result.stderr:
        return None
    return without_places(json.loads((job.scratch / EXPORT).read_bytes()))


def check(job: Job) -> Outcome:
    folder, name = job.case.name.split("/")
    machine = job.run(job.tools.gcc, "-dumpmachine").stdout.partition("-")[0]
    if _MACHINES.get(folder, machine) != machine:
        return skipped("it is for another target")
    honoured, lost = 0, []
    for trial in _trials(folder, name):
        if (export := _export(job, trial, trial.added, machine)) is None:
            continue
        honoured += 1
        if export == _export(job, trial, "", machine):
            lost.append(f"{trial.subject} in {trial.language}")
    if lost:
        return failed(f"the export stays the same for: {', '.join(dict.fromkeys(lost))}")
    if honoured == 0:
        # The samples are written for x86-64, where each name must have one that works.
        return (failed if machine == _MACHINES.get(folder, "x86_64") else skipped)("GCC honours no sample of it")
    return Outcome(Status.PASSED, counts={"uses": honoured})
