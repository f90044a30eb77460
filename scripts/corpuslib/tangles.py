"""Random programs whose plain locals meet every kind of jump. Csmith takes the address of most of its own."""

import random

from .case import Case
from .storage import CORPUS, digest, write_whole

SEEDS = range(1, 101)
_FUNCTIONS = 25
_VARIABLES = "abcde"
_PRELUDE = """#include <stdio.h>
static unsigned hash;
static int fuel;
static unsigned see(unsigned value) { hash = hash * 31 + value; return value; }
static void leave(unsigned *value) { see(*value); }
"""


class _Function:
    """All arithmetic is unsigned and each backward jump burns fuel, so the program is defined and ends."""

    def __init__(self, dice: random.Random) -> None:
        self.dice = dice
        self.labels = dice.choice((0, 0, 1, 2, 4))
        self.unplaced = list(range(self.labels))

    def value(self, depth: int = 2) -> str:
        dice = self.dice
        if depth == 0 or dice.random() < 0.3:
            leaves: list[str] = [*_VARIABLES, "p", "q", "0u", "1u", f"{dice.randrange(9)}u"]
            return dice.choice(leaves)
        left, right = self.value(depth - 1), self.value(depth - 1)
        operator = dice.choice(("+", "-", "*", "^", "&", "<", "==", "&&", "||"))
        choice = f"({left} ? {right} : {self.value(0)})"
        forms = (choice, f"({left} / ({right} | 1))", f"({left} >> ({right} & 7))")
        return dice.choice(forms) if dice.random() < 0.3 else f"(unsigned)({left} {operator} {right})"

    def condition(self) -> str:
        store = f"({self.dice.choice(_VARIABLES)} = {self.value(1)})"
        return self.dice.choice(("0", "1", self.value(), self.value(), f"{self.value(0)} && {store}", store))

    def simple(self, jumps: tuple[str, ...]) -> str:
        dice = self.dice
        variable = dice.choice(_VARIABLES)
        forms = [f"{variable} = {self.value(dice.randrange(3))};"] * 4 + [f"see({self.value()});"] * 4
        forms += [f"{variable}++;", f"{variable} = ({{ unsigned t = {self.value()}; see(t) + t; }});"]
        forms += [f"if ({self.condition()}) {jump}" for jump in jumps]
        forms += [dice.choice(jumps)] * (dice.random() < 0.3)
        if self.labels:
            label = f"l{dice.randrange(self.labels)}"
            target = f"*&&{label}" if dice.random() < 0.1 else label
            forms += [f"if ({self.condition()}) if (fuel-- > 0) goto {target};"] * 2
        return dice.choice(forms)

    def compound(self, depth: int, jumps: tuple[str, ...], cases: list[str]) -> str:
        def body(*more: str) -> str:
            return self.block(depth - 1, jumps + more, cases)

        tests = ("0", f"fuel-- > 0 && ({self.condition()})", f"({self.condition()}) && fuel-- > 0")
        test = self.dice.choice(tests)
        kind = self.dice.randrange(8)
        if kind < 3:
            return f"if ({self.condition()}) {body()}" + (f" else {body()}" if kind else "")
        if kind == 3:
            return f"while ({test}) {body('break;', 'continue;')}"
        if kind == 4:
            return f"do {body('break;', 'continue;')} while ({test});"
        if kind == 5:
            return f"for (; {test}; {self.dice.choice(_VARIABLES)} += 2) {body('break;', 'continue;')}"
        if kind == 6:
            own = self.dice.sample(["case 0:", "case 1:", "case 2 ... 3:", "default:"], 4)
            head = f"switch ({self.value(1)} & 7) {{ {own.pop()}"
            return f"{head} {self.block(depth - 1, (*jumps, 'break;'), own)} }}"
        guard = f"unsigned guard __attribute__((cleanup(leave))) = {self.value()};"
        return f"{{ {guard} {self.simple(jumps)} }}" if not self.labels else body()

    def block(self, depth: int, jumps: tuple[str, ...], cases: list[str]) -> str:
        lines = []
        for _ in range(self.dice.randint(1, 5)):
            if self.unplaced and self.dice.random() < 0.15:
                lines.append(f"l{self.unplaced.pop()}:")
            if cases and self.dice.random() < 0.3:
                lines.append(cases.pop())
            nests = depth > 0 and self.dice.random() < 0.45
            lines.append(self.compound(depth, jumps, cases) if nests else self.simple(jumps))
        return "{\n" + "\n".join(lines) + "\n}"

    def text(self, name: str) -> str:
        initial = ("0", "1", "2", "p", "p + q")
        starts = ", ".join(f"{each} = {self.dice.choice(initial)}" for each in _VARIABLES)
        code = "\n".join(self.block(3, ("return a;",), []) for _ in range(2))
        ends = "".join(f"l{label}: " for label in self.unplaced)
        result = " + ".join(self.dice.sample(_VARIABLES, 2))
        head = f"static unsigned {name}(unsigned p, unsigned q)"
        return f"{head} {{\nunsigned {starts};\n{code}\n{ends}return {result};\n}}\n"


def _program(seed: int) -> str:
    dice = random.Random(seed)
    functions = "".join(_Function(dice).text(f"f{index}") for index in range(_FUNCTIONS))
    calls = "".join(
        f'for (int n = 0; n < 16; n++) fuel = 20, see(f{index}(n / 4, n % 4));\nprintf("%u\\n", hash);\n'
        for index in range(_FUNCTIONS)
    )
    return f"{_PRELUDE}{functions}int main(void) {{\n{calls}}}\n"


def cases() -> list[Case]:
    found = []
    for seed in SEEDS:
        text = _program(seed)
        source = CORPUS / "tangles" / f"{digest(text.encode())[:16]}.c"
        if not source.exists():
            write_whole(source, text)
        found.append(Case(f"tangles/{seed}", source, "c", ("-w",), runs=True, packaged=True))
    return found
