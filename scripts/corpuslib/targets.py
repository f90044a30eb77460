"""DejaGnu's target selectors, evaluated for x86-64 Linux."""

import re
from dataclasses import dataclass
from fnmatch import fnmatchcase

TRIPLE = "x86_64-pc-linux-gnu"

STANDARD_YEARS = {
    "98": 1998, "03": 1998, "0x": 2011, "11": 2011, "1y": 2014, "14": 2014,
    "1z": 2017, "17": 2017, "2a": 2020, "20": 2020, "2b": 2023, "23": 2023,
}  # fmt: skip

# Most keywords name something that this target has, so only the others are listed.
_ABSENT = re.compile(
    r"ia32|ilp32|x32|llp64|int16|short_enums|default_packed|be|fixed_point|run_expensive_tests"
    r"|nonpic|hwaddress_exec|float128x.*|newlib.*|uclibc|avx512.*_runtime"
    r"|(aarch64|arm|avr|mips|msp430|powerpc|ppc|riscv|s390|vmx|vsx|vxworks).*"
)
_STANDARD_KEYWORD = re.compile(r"c\+\+(\w\w)(_only|_down)?")
_TOKEN = re.compile(r'&&|\|\||[{}!]|[^\s{}"]+')


@dataclass(frozen=True)
class Target:
    language: str
    year: int = 2017  # Of the C++ standard.

    def has(self, keyword: str) -> bool:
        if "-" in keyword:
            return fnmatchcase(TRIPLE, keyword.replace("\\", ""))
        if keyword in ("c", "c++"):
            return keyword == self.language
        if keyword == "concepts":
            return self.has("c++20")
        standard = _STANDARD_KEYWORD.fullmatch(keyword)
        if not standard:
            return not _ABSENT.fullmatch(keyword)
        if self.language != "c++" or standard[1] not in STANDARD_YEARS:
            return False
        year = STANDARD_YEARS[standard[1]]
        return {None: self.year >= year, "_only": self.year == year, "_down": self.year <= year}[standard[2]]

    def selects(self, selector: str) -> bool:
        """Whether `target EXPRESSION` holds. An empty selector does, and `xfail` plays no part."""
        tokens = _TOKEN.findall(selector.partition("xfail")[0])
        if "target" not in tokens:
            return True
        return self._expression(tokens[: tokens.index("target") : -1])

    def _expression(self, stack: list[str]) -> bool:
        """Operands that stand side by side, as in a list of triples, are alternatives."""
        value = False
        while stack and stack[-1] != "}":
            operator = stack.pop() if stack[-1] in ("&&", "||") else "||"
            operand = self._operand(stack)
            value = value and operand if operator == "&&" else value or operand
        return value

    def _operand(self, stack: list[str]) -> bool:
        if not stack:
            return False
        token = stack.pop()
        if token == "!":
            return not self._operand(stack)
        if token != "{":
            return self.has(token)
        value = self._expression(stack)
        del stack[-1:]
        return value
