"""Each symbol that the -O0 object defines is in the export, and the object built from `emit-c` has the same ones."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from ..case import Outcome, failed, passed, skipped
from ..job import ASSEMBLY, EXPORT, Job
from . import _rebuild

FOLDERS = (*_rebuild.FOLDERS, "gtest", "g++.dg", "g++.old-deja")

# Symbols that GCC makes after parsing, for which there is no GENERIC.
_MADE_LATER = {
    r"^\.L|^DW\.ref\.|^__gnu_lto_": "labels and unwinding data of the assembler output",
    r"\.(localalias|part|isra|constprop|cold|lto_priv)\b": "copies and pieces that the optimizer makes",
    r"\._omp_|^_ZGV[a-e][NM]|^\.gomp_|\.omp_(data_|counts)|^__emutls_|^\.offload_": "outlined OpenMP regions and their data",
    r"\.(resolver|ifunc|default|arch_\w+|avx\w*|sse\w*)(\.\d+)?$": "target clones and their dispatchers",
    r"^_ZGT[tn]|^__TMC_": "transactional clones",
    r"^_(GLOBAL_|sub_)_?(sub_)?[ID][._]\d{5}_|^__gcov|^__odr_asan|^__asan_": "instrumentation",
    r"^(C|CSWTCH)\.\d+(\.\d+)?$": "constant tables that the gimplifier makes",
    r"\.[cC]\w*\.[0-9a-f]{8}$": "the start of a unit's debug information, for code that is offloaded",
    r"^\$[adtx]$": "the marks with which Arm's assembler tells code from data",
    r"^__x86\.|^__x86_(indirect|return)_thunk": "the target's own thunks",
}

# GCC calls these for plain code, or does their work in line, by what it knows of an alignment or a divisor.
_CALLED_AT_WILL = re.compile(r"memcpy|memmove|memset|__aeabi_\w+")

# A function's name as a constant, and what emit-c calls it.
_OWN_NAME = {"__func__", "__FUNCTION__", "__PRETTY_FUNCTION__", "function_name", "__FUNCTION___", "__PRETTY_FUNCTION___"}

_UNDEFINED = "*UND*"
_ROW = re.compile(r"^[0-9a-f]+ (.{7}) (.+)\t[0-9a-f]+ (?:\.(hidden|protected|internal) )?(.*)$", re.MULTILINE)
_NUMBER = re.compile(r"\.\d+$")
_BINDINGS = {"l": "local", "g": "global", "u": "unique", "w": "weak", "": "global"}
_KINDS = {"F": "function", "O": "object", "i": "ifunc", "": "symbol"}


@dataclass(frozen=True)
class Symbol:
    name: str
    binding: str
    visibility: str
    kind: str
    section: str

    def __str__(self) -> str:
        return f"{self.name or '(numbered)'} ({self.binding} {self.visibility} {self.kind} in {self.section})"


def symbols_in(table: str) -> list[Symbol]:
    """Those that `objdump --syms` lists, without the names of files, sections and groups of sections."""
    return [
        Symbol(name, _BINDINGS[flags[:2].strip()], visibility or "default", _KINDS[flags[4:].strip()[:1]], section)
        for flags, section, visibility, name in _ROW.findall(table)
        if flags[5] != "d" and section != ".group"
    ]


def _assemble(job: Job) -> list[Symbol] | None:
    """The symbols of ASSEMBLY; None if the assembler does not take it."""
    machine = [flag for flag in job.case.flags if flag.startswith(("-m", "-Wa,"))]
    if not job.run(job.compiler, *machine, "-c", ASSEMBLY, "-o", "unit.o").ok:
        return None
    return symbols_in(job.run("objdump", "--syms", "unit.o").stdout)


def _rows(export: dict[str, Any]) -> Iterator[dict[str, Any]]:
    return (row for rows in export["definitions"] for row in rows)


def _local_names(export: dict[str, Any]) -> set[str]:
    return {row.get("name", "") for row in _rows(export) if "register" in row}


def defined_symbols(export: dict[str, Any]) -> set[str]:
    """The symbols of definitions, variants, thunks and aliases, and their versions."""
    keys = {row["operands"][0] for row in _rows(export) if row.get("op") in ("function_decl", "var_decl")}
    attributes = {key: entry.get("attrs", {}) for key, entry in export["globals"].items()}
    versions = {
        # The assembler makes one or two of three.
        re.sub("@+", "@", str(argument.get("text")))
        for own in attributes.values()
        for attribute in own.get("attributes", [])
        if attribute["name"] == "symver"
        for argument in attribute.get("arguments", [])
    }
    return versions | {
        own["symbol"]
        for key, own in attributes.items()
        if "symbol" in own and (key in keys or not own.keys().isdisjoint(("variant", "thunk", "alias")))
    }


def missing_symbols(symbols: list[Symbol], export: dict[str, Any]) -> list[str]:
    assembly = " ".join(str(row["attrs"]["text"]) for row in _rows(export) if row.get("op") == "asm_expr")
    known = defined_symbols(export)
    # GCC makes a numbered symbol of a nested function, and of a constant local that it finds it can share.
    local = _local_names(export)
    return [
        symbol.name
        for symbol in symbols
        if symbol.section != _UNDEFINED
        and re.sub("@+", "@", symbol.name) not in known
        and not (_NUMBER.search(symbol.name) and _NUMBER.sub("", symbol.name) in local)
        and symbol.name.split("@")[0] not in assembly
        and not any(re.search(pattern, symbol.name) for pattern in _MADE_LATER)
    ]


def _comparable(symbols: list[Symbol], named: set[str], local: set[str]) -> Counter[Symbol]:
    """A local symbol that is not among those `named` has a name of GCC's or of emit-c's choice, which is dropped."""
    result: Counter[Symbol] = Counter()
    for symbol in symbols:
        if symbol.binding != "local" or symbol.name in named:
            result[symbol] += 1
        # Whether a constant or a constant local gets storage of its own is GCC's choice.
        elif not symbol.name.startswith((".L", "$")) and not (
            symbol.section.startswith((".rodata", ".data.rel.ro"))
            and not local.isdisjoint((_NUMBER.sub("", symbol.name), re.sub(r"(_\d+)?(\.\d+)?$", "", symbol.name)))
        ):
            result[replace(symbol, name="", section=symbol.section.removesuffix(f".{symbol.name}"))] += 1
    return result


def _is_plain_reference(symbol: Symbol) -> bool:
    return (symbol.section, symbol.binding, symbol.visibility) == (_UNDEFINED, "global", "default")


def _compare_with_emitted(job: Job, symbols: list[Symbol], export: dict[str, Any]) -> Outcome:
    if (outcome := _rebuild.compile_emitted(job)) is not None:
        return outcome
    again = _assemble(job)
    if again is None:
        return failed("the assembler does not take what the emitted file compiles to")
    # Static locals, nested functions and compound literals end in a number.
    named = {symbol.name for symbol in symbols if not _NUMBER.search(symbol.name) and symbol.name[:1] not in ".$"}
    before, after = (_comparable(each, named, _local_names(export) | _OWN_NAME) for each in (symbols, again))
    # How far GCC folds decides whether a call that is dead, or has no effect, leaves a reference.
    declared = {entry.get("attrs", {}).get("symbol", entry.get("name")) for entry in export["globals"].values()}
    changes = [f"loses {symbol}" for symbol in before - after if not _is_plain_reference(symbol)]
    changes += [
        f"adds {symbol}"
        for symbol in after - before
        if not (_is_plain_reference(symbol) and (symbol.name in declared or _CALLED_AT_WILL.fullmatch(symbol.name)))
    ]
    return failed(f"emit-c {', '.join(changes[:5])}") if changes else passed()


def _one_abi(job: Job) -> list[str]:
    """Otherwise GCC adds, while it generates code, an alias for each name that another ABI mangles differently."""
    versions = [flag.partition("=")[2] for flag in job.case.flags if flag.startswith("-fabi-version=")]
    return [f"-fabi-compat-version={['0', *versions][-1]}"] if job.case.language == "c++" else []


def check(job: Job) -> Outcome:
    if (outcome := _rebuild.export(job, *_one_abi(job))) is not None:
        return outcome
    symbols = _assemble(job)
    if symbols is None:
        return skipped("the assembler does not take it")
    export = json.loads((job.scratch / EXPORT).read_bytes())
    if missing := missing_symbols(symbols, export):
        return failed(f"not in the export: {' '.join(missing[:5])}")
    return _compare_with_emitted(job, symbols, export) if job.case.language == "c" else passed()
