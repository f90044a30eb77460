"""The sizes and offsets that `optree layout` gives are those in the DWARF, and those that pahole prints."""

import json
import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ..case import Outcome, failed, passed, skipped
from ..job import ASSEMBLY, EXPORT, Job

FOLDERS = ("duktape", "stb", "gtest")

Row = dict[str, Any]
# A record's size in bytes, then each member's name, offset and width in bits. A base has no name.
Shape = tuple[int, tuple[tuple[str, int, int], ...]]

_FLAGS = (
    *("-O0", "-w", "-fno-lto", "-g2", "-gdwarf-5", "-gno-split-dwarf", "-fno-debug-types-section"),
    *("-fno-eliminate-unused-debug-types", "-femit-class-debug-always"),
)
_RECORDS = ("structure_type", "class_type", "union_type")
_ENTRY_OR_ATTRIBUTE = re.compile(
    r"^ <(\d+)><\w+>: Abbrev Number: \d+ \(DW_TAG_(\w+)\)"
    r"|^ +<\w+> +DW_AT_(name|byte_size|bit_size|data_bit_offset|data_member_location|decl_line|declaration)"
    r" *: (?:\(\w+\) )?(?:\((?:indirect|offset)[^)]*\): )?(.*)",
    re.M,
)


@dataclass
class Entry:
    tag: str
    parent: "Entry | None"
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Entry"] = field(default_factory=list)

    def number(self, name: str) -> int | None:
        """None for an expression, which a virtual base or a variable size has."""
        text = self.attributes.get(name, "0").strip()
        return int(text, 0) if re.fullmatch(r"\d+|0x[0-9a-f]+", text) else None

    def scoped_name(self) -> str:
        outer = self.parent.scoped_name() if self.parent and self.parent.tag in (*_RECORDS, "namespace") else ""
        return f"{outer}::{self.attributes['name']}" if "name" in self.attributes else ""


def _comparable(name: str) -> str:
    """The words of a name that GCC and optree spell alike, from the last scope that has no name."""
    name = re.sub(r"^[^<]*\)(?: const)?(?:::|$)", "", name)
    name = re.sub(r"\b(?:__cxx11|_V2)::|\(anonymous namespace\)::", "", name)
    name = re.sub(r"\b(?:const|volatile|unsigned|int)\b", "", name)
    return re.sub(r"\s|^::", "", name.lstrip(":"))


def _member_name(name: str) -> str:
    return "_vptr" if name.startswith("_vptr") else name


def dwarf_shapes(text: str) -> dict[tuple[str, int], set[Shape]]:
    """Maps the name and line of each record in the output of `readelf --debug-dump=info`."""
    path: list[Entry] = []
    records = []
    for depth, tag, name, value in _ENTRY_OR_ATTRIBUTE.findall(text):
        if not tag:
            path[-1].attributes[name] = value
            continue
        del path[int(depth) :]
        path.append(Entry(tag, path[-1] if path else None))
        if tag in _RECORDS:
            records.append(path[-1])
        elif tag in ("member", "inheritance"):
            path[-2].children.append(path[-1])
    shapes = defaultdict(set)
    for record in records:
        size = record.number("byte_size")
        if "byte_size" not in record.attributes or "declaration" in record.attributes or size is None:
            continue
        members = []
        for member in record.children:
            start = member.number("data_member_location")
            if start is not None and "declaration" not in member.attributes:
                offset = 8 * start + (member.number("data_bit_offset") or 0)
                name = _member_name(member.attributes.get("name", ""))
                members.append((name, offset, member.number("bit_size") or 0))
        key = (_comparable(record.scoped_name()), record.number("decl_line") or 0)
        shapes[key].add((size, tuple(sorted(members))))
    return shapes


def _shape(layout: Row) -> Shape:
    members = (
        (_member_name(member["name"]), member["offset"], member.get("width", 0))
        for member in layout["members"]
        if not member.get("virtual")
    )
    return layout["size"] // 8, tuple(sorted(members))


def compare_with_dwarf(layouts: list[Row], text: str) -> Iterator[str | None]:
    """Yields None or a fault for each record that both know."""
    theirs = dwarf_shapes(text)
    ours = defaultdict(set)
    for layout in layouts:
        ours[_comparable(layout["name"]), layout["line"]].add(_shape(layout))
    for key in sorted(ours.keys() & theirs.keys()):
        # Instantiations and unnamed records can share a key, and either side may lack some of them.
        only_ours, only_theirs = ours[key] - theirs[key], theirs[key] - ours[key]
        yield f"{key}: {only_ours}, but in the DWARF {only_theirs}" if only_ours and only_theirs else None


_PAHOLE_RECORD = re.compile(r"^(?:struct|class|union) (\w+)(?: : [^{]*)? \{\n(.*?)^\}", re.M | re.S)
_PAHOLE_MEMBER = re.compile(r"^\t([^\t/][^\n]*?); +/\* +(\d+)(?:: *(\d+))? +(\d+) \*/$", re.M)


def _pahole_facts(body: str) -> Row:
    def figure(label: str) -> int:
        found = re.search(rf"^\t/\*(?: | .*, ){label}: (\d+)", body, re.M)
        return int(found[1]) if found else 0

    found = _PAHOLE_MEMBER.findall(body)
    members = sorted((8 * int(start) + int(bit or 0), int(size)) for _, start, bit, size in found)
    facts: Row = {"offsets": [offset for offset, _ in members], "size": figure("size")}
    # pahole takes an empty class for 0 bytes, and gives some pointers to members a size at random.
    limit = figure("size") or math.inf
    if all((int(size) or "[" in text) and int(at) + int(size) <= limit for text, at, _, size in found):
        holes = re.findall(r"^\t/\* \w+ (\d+) (byte|bit)s? hole", body, re.M)
        facts["members"] = members
        facts["holes"] = sum(int(count) * (8 if unit == "byte" else 1) for count, unit in holes)
        facts["padding"] = 8 * figure("padding") + figure("bit_padding")
    return facts


def _own_facts(layout: Row) -> Row:
    own = [member for member in layout["members"] if not member.get("base")]
    members = sorted((member["offset"], member.get("size", 0) // 8) for member in own)
    facts: Row = {"offsets": [offset for offset, _ in members], "members": members}
    # pahole gives a union no summary, and counts a base with the padding that the derived class reuses.
    if layout["kind"] != "union":
        facts["size"] = layout["size"] // 8
        if own == layout["members"]:
            facts["holes"] = sum(member.get("hole", 0) for member in own)
            facts["padding"] = layout["padding"]
    return facts


def _agree(ours: Row, theirs: Row) -> bool:
    return all(ours[key] == theirs[key] for key in ours.keys() & theirs.keys())


def compare_with_pahole(layouts: list[Row], text: str) -> Iterator[str | None]:
    """pahole shows one record for each unqualified name, so it must agree with one of those."""
    by_name = defaultdict(list)
    for layout in layouts:
        by_name[layout["name"].rpartition("::")[2]].append(_own_facts(layout))
    for name, body in _PAHOLE_RECORD.findall(text):
        if name in by_name:
            theirs = _pahole_facts(body)
            agrees = any(_agree(ours, theirs) for ours in by_name[name])
            yield None if agrees else f"{name}: {by_name[name][0]}, but in pahole {theirs}"


def check(job: Job) -> Outcome:
    result = job.export(*_FLAGS, scope="all")
    if not result.ok or not (job.scratch / ASSEMBLY).exists():
        compiles = job.compile(*_FLAGS).ok and (job.scratch / ASSEMBLY).exists()
        return failed(f"with the plugin: {result.cause}") if compiles else skipped("GCC does not compile it")
    if not job.run(job.compiler, "-c", ASSEMBLY, "-o", "unit.o").ok:
        return skipped("it does not assemble")
    answer = job.optree("layout", "--json", "*", EXPORT)
    if not answer.ok:
        return failed(f"layout: {answer.cause}")
    layouts = [layout for layout in json.loads(answer.stdout) if "size" in layout]
    verdicts = [
        *compare_with_dwarf(layouts, job.run("readelf", "--debug-dump=info", "unit.o").stdout),
        *compare_with_pahole(layouts, job.run("pahole", "unit.o").stdout),
    ]
    if faults := [verdict for verdict in verdicts if verdict]:
        return failed(f"{len(faults)} of {len(verdicts)} comparisons: {faults[0][:600]}")
    return passed() if verdicts else skipped("it has no record that both sides know")
