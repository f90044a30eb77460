"""How time and memory grow with ten times the input."""

from collections.abc import Callable

from .inputs import Input
from .measure import Bench, Cost, row, table


def _each(count: int, text: str) -> str:
    return "".join(text.replace("#", str(index)) + "\n" for index in range(count))


# The smaller size, and the source for a size.
_SHAPES: dict[str, tuple[int, Callable[[int], str]]] = {
    "functions": (2000, lambda n: "int g(int);" + _each(n, "int f#(int a) { return g(a) + #; }")),
    "one function": (4000, lambda n: "int g(int); void f(int a) {" + _each(n, "a += g(#);") + "}"),
    "long sum": (10000, lambda n: "volatile int g; int f(void) { return g" + _each(n, "+ g") + "; }"),
    "else-if chain": (1000, lambda n: "int f(int a) {" + _each(n, "if (a == #) return # * 3; else") + "return 0; }"),
    "array": (100000, lambda n: "int a[] = {" + _each(n, "#,") + "};"),
    "types": (2000, lambda n: _each(n, "typedef struct s# { int a; char b[# + 1]; } t#;")),
}
_COMMANDS = {
    "verify": ("verify",),
    "print": ("print",),
    "convert": ("convert", "-o", "copy.json"),
    "stats": ("stats",),
    "calls": ("calls",),
    "uses": ("uses", "*"),
    "layout": ("layout", "*"),
    "decls": ("decls",),
    "diff": ("diff", "grown.json"),
    "draw": ("draw", "--limit", "100000000"),
    "emit-c": ("emit-c",),
    "transform": ("transform", "--passes", "fold-constants,propagate,fold-branches,hoist-invariants,erase-unused", "-o", "copy.json"),
}


def _costs(bench: Bench, source: str) -> list[Cost]:
    (bench.folder / "grown.c").write_text(source + "int some_function(int some) { return some_function(some); } struct some { int a; };")
    compile_it = ["gcc", "-w", "-fsyntax-only", "grown.c"]
    commands = [bench.optree(*arguments, "grown.json") for arguments in _COMMANDS.values()]
    bench.once([*compile_it, "-fdump-tree-original-raw=grown.raw"])
    commands.append(bench.optree("compare", "grown.json", "grown.raw"))
    return bench.costs(compile_it, [*compile_it, *bench.plugin("grown.json")], *commands, repeat=2)


def report(bench: Bench, _: list[Input]) -> None:
    table("Growth of time and of memory for ten times the input:", "More", "GCC alone", "GCC with optree", *_COMMANDS, "compare")
    for name, (size, source) in _SHAPES.items():
        pairs = zip(_costs(bench, source(size)), _costs(bench, source(10 * size)))
        row(name, *(f"{large.seconds / small.seconds:.1f}, {large.megabytes / small.megabytes:.1f}" for small, large in pairs))
