"""What the plugin adds to a compile, beside GCC's raw dump and clang's JSON."""

import shlex

from .inputs import Input
from .measure import Bench, row, table


def _beside_peers(bench: Bench, source: Input) -> None:
    parse = source.gcc("-fsyntax-only")
    alone, exported, dumped = bench.costs(parse, [*parse, *bench.plugin("all.json")], [*parse, "-fdump-tree-original-raw=raw"])
    clang = ["clang-19", "-w", *source.arguments, "-fsyntax-only"]
    counted = f"{shlex.join(clang)} -Xclang -ast-dump=json | wc -c > clang-size"
    clang_alone, clang_dumped = bench.costs(clang, ["sh", "-c", counted], repeat=1)
    bench.once(bench.optree("convert", "all.json", "-o", "all.json.zst"))
    added, raw_added = exported.seconds - alone.seconds, dumped.seconds - alone.seconds
    row(
        source.name,
        f"{alone.seconds:.3f} s",
        f"{added:.3f} s, {bench.megabytes('all.json'):.2f} MB",
        f"{raw_added:.3f} s, {bench.megabytes('raw'):.2f} MB",
        f"{added / raw_added:.2f}" if raw_added > 0.01 else "",
        f"{clang_dumped.seconds - clang_alone.seconds:.2f} s, {int((bench.folder / 'clang-size').read_text()) / 1e6:.1f} MB",
        f"{bench.megabytes('all.json.zst'):.2f} MB",
    )
    (bench.folder / "raw").unlink()


def _in_a_build(bench: Bench, source: Input) -> None:
    build = source.gcc("-O0", "-c", "-o", "unit.o")
    alone, exported = bench.costs(build, [*build, *bench.plugin("project.json", "project")])
    everything = bench.once([*build, *bench.plugin("all.json")])
    row(
        source.name,
        f"{alone.seconds:.3f} s, {alone.megabytes:.0f} MB",
        f"{(exported.seconds - alone.seconds) * 1000:.1f} ms, {exported.seconds / alone.seconds - 1:.1%}",
        f"{exported.megabytes / alone.megabytes - 1:.0%}",
        f"{everything.megabytes / alone.megabytes - 1:.0%}",
    )


def report(bench: Bench, sources: list[Input]) -> None:
    table("At `scope=all` under `-fsyntax-only`:", "Input", "Parsing", "optree adds", "Raw dump adds", "Ratio", "clang's JSON adds", "As `.zst`")
    for source in sources:
        _beside_peers(bench, source)
    table("Under `-O0 -c`:", "Input", "GCC alone", "Time added", "Memory added", "Memory added at `scope=all`")
    for source in sources:
        _in_a_build(bench, source)
