"""The library and each command, beside the best other way to the same answer or else beside loading."""

import json
import subprocess

from .inputs import Input
from .measure import Bench, Command, row, table

_JQ_CALLS = '.definitions[] | .[0].operands[0] as $caller | .[] | select(.op == "call_expr" and .operands[0] == $f) | [$caller, .loc]'
_JQ_STATS = "[.definitions[][].op] | group_by(.) | map({key: (.[0] // \"\"), value: length}) | from_entries"
_COPIES = 200


def _export(bench: Bench, source: Input) -> str:
    bench.once(source.gcc("-fsyntax-only", *bench.plugin(f"{source.name}.json")))
    return f"{source.name}.json"


def _library(bench: Bench, *arguments: str) -> Command:
    return [bench.build / "tests/bench/library_bench", *arguments]


def report_library(bench: Bench, sources: list[Input]) -> None:
    steps = ("load", "sax", "dom", "simdjson", "walk", "verify", "edit", "save")
    table("The library, in milliseconds:", "Input", *steps, "Peak memory / file")
    for source in sources:
        export = _export(bench, source)
        times = json.loads(subprocess.check_output(_library(bench, export, str(bench.repeat)), cwd=bench.folder))
        peak = bench.once(bench.optree("stats", export)).megabytes
        row(source.name, *(f"{times[step] * 1000:.1f}" for step in steps), f"{peak / bench.megabytes(export):.1f}")


def _commands(bench: Bench, source: Input, export: str) -> dict[str, Command]:
    commands = {
        "verify": bench.optree("verify", export),
        "stats": bench.optree("stats", export),
        "print": bench.optree("print", "--all", export),
        "convert": bench.optree("convert", export, "-o", "copy.json"),
        "calls": bench.optree("calls", export),
        "layout": bench.optree("layout", "*", export),
        "decls": bench.optree("decls", "--all", export),
        "diff": bench.optree("diff", "--all", export, export),
    }
    return commands | ({"emit-c": bench.optree("emit-c", export)} if source.is_c else {})


def _beside_peers(bench: Bench, source: Input) -> None:
    export = _export(bench, source)
    calls = (entry for rows in json.loads((bench.folder / export).read_bytes())["definitions"] for entry in rows)
    callee = next((entry["operands"][0] for entry in calls if entry.get("op") == "call_expr" and str(entry["operands"][0])[0] == "@"), None)
    bench.once(source.gcc("-g", "-c", "-o", "unit.o", "-fdump-tree-original=dump"))
    pairs: dict[str, tuple[Command, Command]] = {
        "stats, jq": (bench.optree("stats", export), ["jq", _JQ_STATS, export]),
        "layout, pahole": (bench.optree("layout", "*", export), ["sh", "-c", "pahole unit.o 2>&1 || true"]),
        "diff, diff of dumps": (bench.optree("diff", export, export), ["sh", "-c", "cat dump | diff - dump"]),
    }
    if callee:
        pairs["calls, jq"] = (bench.optree("calls", "--to", callee, export), ["jq", "-c", "--arg", "f", callee, _JQ_CALLS, export])
    if callee and source.name == "vector":
        (bench.folder / "many").mkdir()
        copies = [f"many/{index}.optree.json" for index in range(_COPIES)]
        bench.once(source.gcc("-fsyntax-only", *bench.plugin(copies[0], "project")))
        for copy in copies[1:]:
            (bench.folder / copy).hardlink_to(bench.folder / copies[0])
        pairs[f"calls in {_COPIES} exports, jq"] = (
            bench.optree("calls", "--to", "__builtin_expect", "--each", "many"),
            ["jq", "-c", "--arg", "f", "@__builtin_expect", _JQ_CALLS, *copies],
        )
    for name, pair in pairs.items():
        ours, theirs = bench.costs(*pair, repeat=2)
        row(source.name, name, f"{ours.seconds:.3f} s, {ours.megabytes:.0f} MB", f"{theirs.seconds:.3f} s, {theirs.megabytes:.0f} MB")


def report(bench: Bench, sources: list[Input]) -> None:
    names = list(_commands(bench, Input("", ("any.c",)), ""))
    table("Each command's time as a multiple of loading its inputs:", "Input", "Loading", *names)
    for source in sources:
        export = _export(bench, source)
        commands = _commands(bench, source, export)
        loading, *costs = bench.costs(_library(bench, export), *commands.values())
        ratios = {name: cost.seconds / loading.seconds / (2 if name == "diff" else 1) for name, cost in zip(commands, costs)}
        row(source.name, f"{loading.seconds:.3f} s", *(f"{ratios[name]:.1f}" if name in ratios else "" for name in names))
    table("Beside other tools:", "Input", "Question and peer", "optree", "Peer")
    for source in sources:
        _beside_peers(bench, source)
