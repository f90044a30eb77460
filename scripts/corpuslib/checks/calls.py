"""Every direct call in GCC's `-fcallgraph-info` is a call in the export, and `optree calls` reports it."""

import json
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from ..case import Outcome, failed, passed, skipped
from ..job import EXPORT, Job

FOLDERS = ("duktape", "stb", "gtest")

Row = dict[str, Any]

# The calls that GCC adds after the front end, each with what it makes them from.
ADDED_LATER = {
    r"_Unwind_Resume": "the end of a cleanup that an exception ran",
    r"_ZSt9terminatev|__cxa_call_terminate": "the handler of a must_not_throw_expr",
    r"__cxa_call_unexpected": "the handler of an eh_spec_block",
    r"memcpy|memmove|memset": "a large aggregate that is copied or cleared",
    r"__\w+(?:[sdtxhb][fic]|[sdt]d)[234]?": "arithmetic or a conversion that libgcc does for the machine",
    r"__stack_chk_fail": "the stack protector",
    r"__(?:asan|tsan|ubsan|sanitizer|gcov|cyg_profile)_\w+": "instrumentation",
    r"GOMP_\w+|GOACC_\w+|omp_get_\w+|_ITM_\w+": "an OpenMP, OpenACC or transaction construct",
    r"_ZGTt\w+": "the copy of a function that runs in a transaction, whose own calls are left out too",
}

# Options that make GCC add, merge or move calls are overridden.
_FLAGS = ("-O0", "-fno-builtin", "-fno-lto", "-fcallgraph-info", "-dumpbase", "unit", "-w")
_EDGE = re.compile(r'^edge: \{ sourcename: "(.*?)" targetname: "(.*?)"(?: label: "(.*)")?', re.M)
# Newer GCC draws an edge from an alias to its target, though nothing is called.
_ALIAS = re.compile(r'^node: \{ title: "(.*?)".* shape : triangle', re.M)
_TRANSPARENT = {"nop_expr", "convert_expr", "non_lvalue_expr", "addr_expr", "save_expr"}


def parse_graph(text: str) -> dict[tuple[str, str], set[str]]:
    """Maps the symbols of a caller and a callee to the places of the calls."""

    def symbol(title: str) -> str:
        # A local symbol comes after its file and a colon. A nested function or OpenMP region has a number.
        return re.sub(r"(?:\._omp_\w+)?\.\d+$|\.localalias$", "", title.rpartition(":")[2].lstrip("*"))

    graph, aliases = defaultdict(set), set(_ALIAS.findall(text))
    for caller, callee, place in _EDGE.findall(text):
        if callee != "__indirect_call" and caller not in aliases:
            graph[symbol(caller), symbol(callee)].add(place)
    return graph


class Export:
    """The direct calls in the rows of an export, found without the library."""

    def __init__(self, document: Row) -> None:
        self.functions: dict[str, Row] = dict(document["globals"])
        self.callees: dict[str, set[str]] = defaultdict(set)
        for number, rows in enumerate(document["definitions"]):
            self._read(number, rows)
        self.by_symbol: dict[str, list[str]] = defaultdict(list)
        for key in self.functions:
            self.by_symbol[self.attribute(key, "symbol") or self.functions[key].get("name", "")].append(key)

    def _read(self, number: int, rows: list[Row]) -> None:
        def function(operand: Any) -> str | None:
            while isinstance(operand, int) and rows[operand].get("op") in _TRANSPARENT:
                operand = rows[operand].get("operands", [None])[0]
            if isinstance(operand, int) and rows[operand].get("register") == "function_decl":
                self.functions[f"{number}.{operand}"] = rows[operand]
                return f"{number}.{operand}"
            return operand if isinstance(operand, str) else None

        owners: list[str | None] = []
        for row in rows:
            kind, attributes = row.get("op"), row.get("attrs", {})
            owner = owners[row["parent"]] if "parent" in row else None
            owners.append(function(row["operands"][0]) if kind == "function_decl" else owner)
            callee = attributes.get("global") if kind == "vec_init_expr" else None
            if kind in ("call_expr", "aggr_init_expr") and "internal" not in attributes:
                callee = function(row["operands"][0])
            if owner and callee and not attributes.get("elided"):
                self.callees[owner].add(callee)

    def attribute(self, key: str, name: str) -> Any:
        return self.functions[key].get("attrs", {}).get(name)

    def written(self, key: str) -> str:
        """The function that a variant, thunk or coroutine helper comes from."""
        while (origin := self.attribute(key, "origin")) and "signature" in self.functions[origin]["attrs"]:
            key = origin
        return key

    def name(self, key: str) -> str:
        """As `optree calls` spells it."""
        key = self.written(key)
        name: str = self.functions[key].get("name", "")
        if name.startswith("__builtin_"):
            return self.attribute(key, "symbol") or name
        is_own_symbol = self.attribute(key, "artificial") and self.attribute(key, "symbol") == name
        is_c_function = self.attribute(key, "language") or is_own_symbol
        return name if is_c_function else self.attribute(key, "signature") or name

    def _is_inlined(self, key: str) -> bool:
        return any(each["name"] == "always_inline" for each in self.attribute(key, "attributes") or ())

    def parts(self, keys: Iterable[str]) -> set[str]:
        """These functions and all that is inlined into them."""
        found, pending = set(), list(keys)
        while pending:
            if (key := pending.pop()) not in found:
                found.add(key)
                for callee in filter(self._is_inlined, self.callees[key]):
                    # A variant that is an alias has its code in its origin.
                    pending += {callee, self.written(callee)}
        return found

    def bodies(self, symbol: str) -> list[str]:
        """The default scope has a base variant that only an alias reaches as that alias's origin."""
        if symbol in self.by_symbol:
            return self.by_symbol[symbol]
        digits = re.finditer(r"(?:(?<=[CD])|(?<=CI))2", symbol)
        twins = (f"{symbol[: digit.start()]}1{symbol[digit.end() :]}" for digit in digits)
        return [self.written(key) for twin in twins for key in self.by_symbol.get(twin, [])]


def _count_calls(calls: list[Row]) -> dict[tuple[str, str], float]:
    """GCC repeats a cleanup at each exit that runs it, so an implicit call stands for any number."""
    counts: dict[tuple[str, str], float] = defaultdict(float)
    for call in calls:
        if call["kind"] == "call":
            written = call.get("alias", call["callee"])
            counts[call["caller"], written] += math.inf if call.get("implicit") else 1
    return counts


def faults(graph: dict[tuple[str, str], set[str]], document: Row, calls: list[Row]) -> Iterator[str]:
    """Places are only counted, since GCC gives a call in an argument the place of the outer call."""
    export, counts = Export(document), _count_calls(calls)
    for (caller, callee), places in graph.items():
        callers, callees = export.bodies(caller), set(export.by_symbol.get(callee, []))
        thunks = [key for key in callers if export.attribute(key, "thunk")]
        if any(export.attribute(key, "origin") in callees for key in thunks):
            continue
        pairs = [(part, key) for part in export.parts(callers) for key in export.callees[part] & callees]
        is_helper = any(re.fullmatch(helper, callee) for helper in ADDED_LATER)
        if not pairs and not is_helper and not caller.startswith("_ZGTt"):
            yield f"the call of {callee} by {caller} at {min(places)} is not in the export"
        # One variant's call of another is in the export, but is nothing that the source does.
        if not pairs or any(export.written(a) == export.written(b) and a != b for a, b in pairs):
            continue
        # Neither is the wrapper through which a thread_local variable is reached.
        if any(export.attribute(key, "special") == "tls_wrapper" for pair in pairs for key in pair):
            continue
        reported = sum(counts[names] for names in {(export.name(a), export.name(b)) for a, b in pairs})
        if reported < (1 if is_helper or any(a not in callers for a, _ in pairs) else len(places)):
            yield f"{caller} calls {callee} at {len(places)} places, and optree calls reports {reported:.0f}"


def check(job: Job) -> Outcome:
    result = job.export(*_FLAGS)
    if not result.ok or not (job.scratch / "unit.ci").exists():
        compiles = job.compile(*_FLAGS).ok and (job.scratch / "unit.ci").exists()
        return failed(f"with the plugin: {result.cause}") if compiles else skipped("GCC does not compile it")
    answer = job.optree("calls", "--json", EXPORT)
    if not answer.ok:
        return failed(f"calls: {answer.cause}")
    graph = parse_graph((job.scratch / "unit.ci").read_text(errors="replace"))
    found = list(faults(graph, json.loads((job.scratch / EXPORT).read_bytes()), json.loads(answer.stdout)))
    return failed(f"{len(found)} of {len(graph)} pairs of functions: {found[0]}") if found else passed()
