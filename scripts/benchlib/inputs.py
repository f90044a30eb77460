"""The sources to measure."""

from dataclasses import dataclass
from pathlib import Path

from corpuslib import realworld

TUNED = ("duktape", "stb", "vector", "gtest", "small")
NAMES = (*TUNED, "regex", "json", "eigen")

_ROOT = Path(__file__).resolve().parents[2]
_WRITTEN = {
    "vector": (
        "vector.cpp",
        "#include <iostream>\n#include <string>\n#include <vector>\n"
        'int main() { std::vector<std::string> v{"a"}; for (auto& s : v) std::cout << s << std::endl; }\n',
    ),
    "small": ("small.c", "struct pair { int a, b; };\n" + "".join(f"int f{n}(struct pair *p) {{ return p->a + {n}; }}\n" for n in range(9))),
}


@dataclass(frozen=True)
class Input:
    name: str
    arguments: tuple[str, ...]

    @property
    def is_c(self) -> bool:
        return self.arguments[0].endswith(".c")

    def gcc(self, *flags: str) -> list[str]:
        return ["gcc", "-w", *self.arguments, *flags]


def named(name: str, folder: Path) -> Input:
    if name in realworld.INPUTS:
        case = realworld.INPUTS[name]()
        return Input(name, (str(case.source), *case.flags))
    if name in _WRITTEN:
        file, text = _WRITTEN[name]
        (folder / file).write_text(text)
        return Input(name, (file,))
    return Input(name, (str(_ROOT / f"tests/inputs/{name}.cpp"),))
