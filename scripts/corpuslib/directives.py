"""The `{ dg-... }` comments that say how to compile a file of GCC's test suite."""

import re
from dataclasses import dataclass, field

from .targets import STANDARD_YEARS, Target

_DIRECTIVE = re.compile(
    r"\{[ \t]+dg-(do|options|additional-options|additional-sources|add-options|require-effective-target)"
    r"[ \t]+(.*)[ \t]\}"
)
_WORD_PART = re.compile(r'"(?:\\.|[^"\\])*"|[{}]|[^\s{}]+')
_STANDARD_FLAG = re.compile(r"-std=(?:c|gnu)\+\+(\w\w)")

# GCC 12's default comes first, then the nearest to it.
_STANDARDS_TO_TRY = ("17", "20", "23", "14", "11", "98")

# The features of dg-add-options that need a flag on this target.
_FEATURE_FLAGS = {"bind_pic_locally": ["-fPIE"], "c99_runtime": ["-std=c99"], "float16": ["-msse2"]}


@dataclass(frozen=True)
class Directive:
    name: str
    value: str
    selector: str


@dataclass
class Recipe:
    """What the directives of a file come to for one target."""

    action: str = ""
    options: list[str] | None = None  # When given, they replace the folder's default ones.
    additional_options: list[str] = field(default_factory=list)
    additional_sources: list[str] = field(default_factory=list)
    supported: bool = True

    def flags(self, defaults: list[str]) -> list[str]:
        return (defaults if self.options is None else self.options) + self.additional_options


def tcl_words(text: str) -> list[str]:
    """Splits a Tcl list, up to a brace that closes it, and takes off each word's quotes or braces."""
    words = []
    depth = start = 0
    for part in _WORD_PART.finditer(text):
        if part[0] == "{":
            start = start if depth else part.end()
            depth += 1
        elif part[0] == "}":
            depth -= 1
            if depth < 0:
                break
            if depth == 0:
                words.append(text[start : part.start()].strip())
        elif depth == 0:
            words.append(re.sub(r"\\(.)", r"\1", part[0][1:-1]) if part[0][0] == '"' else part[0])
    return words


def parse(text: str) -> list[Directive]:
    directives = []
    for name, arguments in _DIRECTIVE.findall(text):
        value, selector = (tcl_words(arguments) + ["", ""])[:2]
        directives.append(Directive(name, value, selector))
    return directives


def _flags_in(text: str) -> list[str]:
    # Options are one more Tcl list, but `${srcdir}` in them is not a braced word.
    return tcl_words(text.replace("${srcdir}", "$srcdir"))


def evaluate(directives: list[Directive], target: Target) -> Recipe:
    recipe = Recipe()
    actions = [directive for directive in directives if directive.name == "do"]
    recipe.supported = not actions or any(target.selects(action.selector) for action in actions)
    for directive in directives:
        if not target.selects(directive.selector):
            continue
        match directive.name:
            case "do":
                recipe.action = directive.value
            case "options":
                recipe.options = _flags_in(directive.value)
            case "additional-options":
                recipe.additional_options += _flags_in(directive.value)
            case "add-options":
                recipe.additional_options += _FEATURE_FLAGS.get(directive.value, [])
            case "additional-sources":
                recipe.additional_sources += tcl_words(directive.value)
            case "require-effective-target":
                recipe.supported &= target.has(directive.value)
    return recipe


def choose_standard(directives: list[Directive], flags: list[str]) -> str:
    """The C++ standard that the flags name, or else the first one that the file supports."""
    named = [match[1] for match in map(_STANDARD_FLAG.fullmatch, flags) if match]
    if named and named[-1] in STANDARD_YEARS:
        return named[-1]
    for standard in _STANDARDS_TO_TRY:
        if evaluate(directives, Target("c++", STANDARD_YEARS[standard])).supported:
            return standard
    return _STANDARDS_TO_TRY[0]


def flags_of_x_file(text: str) -> list[str]:
    """The flags that a torture test's .x script always adds. Indented lines are for other targets."""
    lines = re.findall(r"^(?:set|lappend) additional_flags (.*)", text, re.MULTILINE)
    return [flag for line in lines for word in tcl_words(line) for flag in word.split()]
