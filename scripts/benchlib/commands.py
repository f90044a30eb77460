"""The library and each command, beside the best other way to the same answer or else beside loading."""

import json
import subprocess
from collections import Counter
from dataclasses import dataclass

from .inputs import Input
from .measure import Bench, Command, Cost, row, table

_JQ_CALLS = '.definitions[] | .[0].operands[0] as $caller | .[] | select(.op == "call_expr" and .operands[0] == $f) | [$caller, .loc]'
_JQ_STATS = '[.definitions[][].op] | group_by(.) | map({key: (.[0] // ""), value: length}) | from_entries'
_COPIES = 200


@dataclass(frozen=True)
class Export:
    """An export, with names to ask it about."""

    path: str
    function: str  # The one that is defined last.
    callee: str  # The most called function.
    variable: str  # The commonest name of a parameter.


def _export(bench: Bench, source: Input, scope: str = "all") -> Export:
    path = f"{source.name}-{scope}.json"
    bench.once(source.gcc("-fsyntax-only", *bench.plugin(path, scope)))
    rows = [entry for rows in json.loads((bench.folder / path).read_bytes())["definitions"] for entry in rows]
    functions = [entry["operands"][0] for entry in rows if entry.get("op") == "function_decl"]
    callees = Counter(entry["operands"][0] for entry in rows if entry.get("op") == "call_expr" and entry.get("operands"))
    parameters = Counter(entry["name"] for entry in rows if entry.get("register") == "parm_decl" and "name" in entry)
    callee = next((name for name, _ in callees.most_common() if isinstance(name, str)), functions[-1])
    return Export(path, functions[-1], callee, parameters.most_common(1)[0][0])


def _library(bench: Bench, *arguments: str) -> Command:
    return [bench.build / "tests/bench/library_bench", *arguments]


def report_library(bench: Bench, sources: list[Input]) -> None:
    steps = ("load", "sax", "dom", "simdjson", "walk", "verify", "edit", "save")
    table("The library, in milliseconds:", "Input", *steps, "Peak memory / file", "Without the idle process")
    idle = bench.once(bench.optree("--version")).megabytes
    for source in sources:
        export = _export(bench, source).path
        times = json.loads(subprocess.check_output(_library(bench, export, str(bench.repeat)), cwd=bench.folder))
        peak = bench.once(bench.optree("stats", export)).megabytes
        shares = (f"{memory / bench.megabytes(export):.1f}" for memory in (peak, peak - idle))
        row(source.name, *(f"{times[step] * 1000:.1f}" for step in steps), *shares)


def _commands(bench: Bench, export: Export) -> dict[str, Command]:
    arguments = {
        "verify": (export.path,),
        "stats": (export.path,),
        "print": ("--all", export.path),
        "convert": (export.path, "-o", "copy.json"),
        "calls": (export.path,),
        "uses": ("--each", export.variable, export.path),
        "layout": ("*", export.path),
        "decls": ("--all", export.path),
        "diff": ("--all", export.path, export.path),
        "emit-c": (export.path,),
        "extract": ("embedded.o", "-o", "extracted"),
        "draw": ("--function", export.function, "--limit", "1000000", export.path),
        "compare": ("original.json", "raw"),
        "transform": (export.path, "-o", "copy.json"),
    }
    return {name: bench.optree(name, *rest) for name, rest in arguments.items()}


def _beside_loading(bench: Bench, source: Input) -> None:
    export = _export(bench, source)
    bench.once(source.gcc("-c", "-o", "embedded.o", *bench.plugin("/dev/null"), "-fplugin-arg-optree-embed"))
    bench.once(source.gcc("-fsyntax-only", *bench.plugin("original.json", stage="original"), "-fdump-tree-original-raw=raw"))
    every = _commands(bench, export)
    commands = {name: command for name, command in every.items() if source.is_c or name != "emit-c"}
    loading, *costs = bench.costs(_library(bench, export.path), *commands.values())
    ratios = {name: cost.seconds / loading.seconds / (2 if name == "diff" else 1) for name, cost in zip(commands, costs)}
    row(source.name, f"{loading.seconds:.3f} s", *(f"{ratios[name]:.1f}" if name in ratios else "" for name in every))


def _cell(cost: Cost) -> str:
    return f"{cost.seconds:.3f} s, {cost.megabytes:.0f} MB"


def _beside_peers(bench: Bench, source: Input) -> None:
    export = _export(bench, source)
    bench.once(source.gcc("-g", "-c", "-o", "unit.o", "-fdump-tree-original=dump"))
    pairs: dict[str, tuple[Command, Command]] = {
        "stats, jq": (bench.optree("stats", export.path), ["jq", _JQ_STATS, export.path]),
        "calls, jq": (
            bench.optree("calls", "--each", "--to", export.callee, export.path),
            ["jq", "-c", "--arg", "f", export.callee, _JQ_CALLS, export.path],
        ),
        "layout, pahole": (bench.optree("layout", "*", export.path), ["sh", "-c", "pahole unit.o 2>&1 || true"]),
        "diff, diff of dumps": (bench.optree("diff", export.path, export.path), ["sh", "-c", "cat dump | diff - dump"]),
    }
    for name, pair in pairs.items():
        row(source.name, name, *map(_cell, bench.costs(*pair, repeat=2)))


def _over_a_folder(bench: Bench, source: Input) -> None:
    export = _export(bench, source, "project")
    for count in (_COPIES // 10, _COPIES):
        folder = bench.folder / f"{source.name}-{count}"
        folder.mkdir()
        copies = [folder / f"{index}.optree.json" for index in range(count)]
        for copy in copies:
            copy.hardlink_to(bench.folder / export.path)
        ours, theirs = bench.costs(
            bench.optree("calls", "--each", "--to", export.callee, folder),
            ["jq", "-c", "--arg", "f", export.callee, _JQ_CALLS, *copies],
            repeat=2,
        )
        ratios = (theirs.elapsed / ours.elapsed, theirs.seconds / ours.seconds)
        row(f"{count} of {source.name}", _cell(ours), _cell(theirs), *(f"{ratio:.1f}" for ratio in ratios))


def report(bench: Bench, sources: list[Input]) -> None:
    table("Each command's time as a multiple of loading its inputs:", "Input", "Loading", *_commands(bench, Export("", "", "", "")))
    for source in sources:
        _beside_loading(bench, source)
    table("Beside other tools:", "Input", "Question and peer", "optree", "Peer")
    for source in sources:
        _beside_peers(bench, source)
    table("`calls --to` over a folder:", "Exports", "optree", "jq", "Times as fast, elapsed", "In CPU time")
    for source in sources:
        if source.name == "vector":
            _over_a_folder(bench, source)
