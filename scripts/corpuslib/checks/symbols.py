"""Each function and variable that `nm` shows as defined in the -O0 object is in the export."""

import json
import re
from typing import Any

from ..case import Outcome, failed, passed, skipped
from ..job import ASSEMBLY, EXPORT, Job

FOLDERS = ("gtest", "g++.dg", "g++.old-deja")

# Symbols that GCC makes after parsing, for which there is no GENERIC.
_MADE_LATER = {
    r"^\.L|^DW\.ref\.|^__gnu_lto_": "labels and unwinding data of the assembler output",
    r"\.(localalias|part|isra|constprop|cold|lto_priv)\b": "copies and pieces that the optimizer makes",
    r"\._omp_|^_ZGV[a-e][NM]|^\.gomp_|\.omp_data_|^__emutls_|^\.offload_": "outlined OpenMP regions and their data",
    r"\.(resolver|ifunc|default|arch_\w+|avx\w*|sse\w*)(\.\d+)?$": "target clones and their dispatchers",
    r"^_ZGT[tn]|^__TMC_": "transactional clones",
    r"^_(GLOBAL_|sub_)_?(sub_)?[ID]_\d{5}_|^__gcov|^__odr_asan|^__asan_": "instrumentation",
    r"^(C|CSWTCH)\.\d+(\.\d+)?$": "constant tables that the gimplifier makes",
    r"^__x86\.|^__x86_(indirect|return)_thunk": "the target's own thunks",
}


def defined_symbols(export: dict[str, Any]) -> set[str]:
    """The symbols of definitions, variants, thunks and aliases."""
    keys = {
        row["operands"][0]
        for rows in export["definitions"]
        for row in rows
        if row.get("op") in ("function_decl", "var_decl")
    }
    attributes = ((key, entry.get("attrs", {})) for key, entry in export["globals"].items())
    return {
        own["symbol"]
        for key, own in attributes
        if "symbol" in own and (key in keys or not own.keys().isdisjoint(("variant", "thunk", "alias")))
    }


def missing_symbols(listing: str, export: dict[str, Any]) -> list[str]:
    # An `n` is the name of a section group, and no function or variable.
    names = [name for _, kind, name in (line.split(maxsplit=2) for line in listing.splitlines()) if kind != "n"]
    assembly = " ".join(str(row["attrs"]["text"]) for rows in export["definitions"] for row in rows if row.get("op") == "asm_expr")
    known = defined_symbols(export)
    return [
        name
        for name in names
        if name not in known
        and name.split("@")[0] not in assembly
        and not any(re.search(pattern, name) for pattern in _MADE_LATER)
    ]


def check(job: Job) -> Outcome:
    # Otherwise GCC adds, at the very end, an alias for each name that an older ABI mangles differently.
    one_abi = job.case.language == "c++" and not any(flag.startswith("-fabi-") for flag in job.case.flags)
    exported = job.export("-O0", "-fno-lto", *["-fabi-compat-version=0"] * one_abi)
    if not exported.ok:
        return failed(exported.cause) if job.compile("-O0", "-fno-lto").ok else skipped("GCC does not compile it")
    if not job.run(job.compiler, "-c", ASSEMBLY, "-o", "unit.o").ok:
        return skipped("the assembler does not take it")
    listing = job.run("nm", "--defined-only", "--quiet", "unit.o")
    missing = missing_symbols(listing.stdout, json.loads((job.scratch / EXPORT).read_bytes()))
    return failed(f"not in the export: {' '.join(missing[:5])}") if missing or not listing.ok else passed()
