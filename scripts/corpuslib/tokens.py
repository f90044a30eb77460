"""Preprocessed C or C++ as tokens, cut into the declarations at file scope."""

import re
from dataclasses import dataclass, field

_TOKEN = re.compile(
    r"""^\#.*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\.?\d(?:[eEpP][+-]|[\w.])*|\w+"""
    r"|<<=|>>=|->|\+\+|--|<<|>>|&&|\|\||::|\.\.\.|[-+*/%&|^<>=!]=|\s+|.",
    re.M,
)
_MARKER = re.compile(r'# \d+ ".*"([ \d]*)')


@dataclass
class Declaration:
    """The indexes of its tokens, without white space. `body` is that of a function's opening brace."""

    indexes: list[int] = field(default_factory=list)
    first_line: int = 0
    last_line: int = 0
    body: int | None = None
    is_system: bool = False


def _opens_scope(words: list[str]) -> bool:
    return "namespace" in words or (len(words) == 3 and words[0] == "extern" and words[1].startswith('"'))


class Source:
    """`tokens` joined is the text without its line markers, so a line in it is the line that GCC reports."""

    def __init__(self, preprocessed: str) -> None:
        self.tokens: list[str] = _TOKEN.findall(preprocessed)
        self.declarations: list[Declaration] = []
        current, depth, line, is_system = Declaration(), 0, 1, False
        for index, token in enumerate(self.tokens):
            if marker := _MARKER.fullmatch(token):
                is_system = "3" in marker[1]
                self.tokens[index] = ""
            line += token.count("\n")
            if token.isspace() or token.startswith("#") or (token == "}" and depth == 0):
                continue
            if not current.indexes:
                current.first_line, current.is_system = line, is_system
            current.indexes.append(index)
            if token == "{" and depth == 0:
                words = self.words(current)
                if _opens_scope(words):
                    current = Declaration()
                    continue
                if words[-2:-1] in ([")"], ["const"]) and "=" not in words and words[0] != "typedef":
                    current.body = index
            depth += (token in ("{", "(")) - (token in ("}", ")"))
            if depth == 0 and (token == ";" or (token == "}" and current.body is not None)):
                current.last_line = line
                self.declarations.append(current)
                current = Declaration()

    def words(self, declaration: Declaration) -> list[str]:
        return [self.tokens[index] for index in declaration.indexes]
