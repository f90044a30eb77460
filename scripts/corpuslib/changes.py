"""Small changes to one definition of an export, and whether a dump is bound to show them."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

Row = dict[str, Any]
Callees = dict[int, list[tuple[str, str]]]

_OPERATORS = {
    f"{one}_expr": f"{other}_expr"
    for pair in (
        *("plus minus", "lt ge", "gt le", "eq ne", "bit_and bit_ior", "lshift rshift", "trunc_div trunc_mod"),
        *("truth_andif truth_orif", "preincrement predecrement", "postincrement postdecrement", "min max"),
    )
    for one, other in (pair.split(), pair.split()[::-1])
}
_STATEMENTS = {"modify_expr", "call_expr", "expr_stmt", "cleanup_point_expr", "goto_expr", "return_expr", "cond_expr"}
_LOOPS = {"while_stmt", "do_stmt", "for_stmt"}
_TRANSPARENT = {"load", "nop_expr", "convert_expr"}
# Written from GCC's tree-dump.cc and not from the comparison, which these changes are to test.
_RAW_OMITS_OPERANDS = {
    *("annotate_expr", "asm_expr", "bit_cast_expr", "bit_insert_expr", "complex_cst", "compound_literal_expr"),
    *("decl_expr", "mem_ref", "obj_type_ref", "transaction_expr", "truth_and_expr", "truth_or_expr", "var_decl"),
    *("truth_xor_expr", "try_catch_expr", "va_arg_expr", "vec_cond_expr", "vec_init_expr", "vec_perm_expr"),
    "vector_cst",
}


def callees_by_type(unit: dict[str, Any]) -> Callees:
    """The keys and names of the globals, apart from operators, which the raw dump does not name."""
    callees: Callees = defaultdict(list)
    for key, each in unit["globals"].items():
        if not each.get("name", "").startswith("operator"):
            callees[each["type"]].append((key, each.get("name")))
    return callees


class Definition:
    """The rows of a function. Each change edits them and returns the row that shows it, or None if it cannot."""

    def __init__(self, rows: list[Row], unit: dict[str, Any], callees: Callees, chance: random.Random) -> None:
        self.rows = rows
        self.unit = unit
        self.callees = callees
        self.chance = chance
        self.users: dict[int, list[tuple[Row, int]]] = defaultdict(list)
        self.children: dict[int, list[Row]] = defaultdict(list)
        self.dropped: set[int] = set()
        for row in rows[1:]:
            self.children[row["parent"]].append(row)
            for index, operand in enumerate(row.get("operands", ())):
                if isinstance(operand, int):
                    self.users[operand].append((row, index))

    def result(self) -> list[Row]:
        """The rows as changed, numbered anew."""
        kept = [row for row in self.rows if row["id"] not in self.dropped]
        numbers: dict[Any, int] = {row["id"]: number for number, row in enumerate(kept)}
        for row in kept:
            row.update({key: numbers[row[key]] for key in ("id", "parent") if key in row})
            if "operands" in row:
                row["operands"] = [numbers.get(operand, operand) for operand in row["operands"]]
        return kept

    def _pick(self, accepts: Callable[[Row], object]) -> Row | None:
        found = [row for row in self.rows[1:] if "op" in row and accepts(row)]
        return self.chance.choice(found) if found else None

    def _declaration(self, operand: int | str) -> Row:
        row: Row = self.rows[operand] if isinstance(operand, int) else self.unit["globals"][operand]
        return row

    def _ancestors(self, row: Row) -> Iterator[Row]:
        while "parent" in row:
            row = self.rows[row["parent"]]
            yield row

    def _stripped(self, index: int) -> Row:
        found: Row = self.unit["types"][index]
        return self._stripped(found["type"]) if found["kind"] in ("typedef_type", "qualified_type") else found

    def _head(self, operand: int | str) -> object:
        """What any dump shows of an operand first."""
        row = self._declaration(operand)
        while row.get("op") in _TRANSPARENT and row.get("operands"):
            row = self._declaration(row["operands"][0])
        attributes = row.get("attrs", {})
        return row.get("op"), row.get("name"), attributes.get("value"), attributes.get("field")

    def _replace_operand(self, row: Row | None, choices: list[Any]) -> Row | None:
        if row is None or not choices:
            return None
        row["operands"][0] = self.chance.choice(choices)
        return row

    def constant(self) -> Row | None:
        row = self._pick(lambda row: row["op"] in ("integer_cst", "real_cst") and "name" not in row["attrs"])
        if row is not None:
            value = row["attrs"]["value"]
            row["attrs"]["value"] = str(int(value) ^ 1) if row["op"] == "integer_cst" else "0x1.234p+5"
        return row

    def string(self) -> Row | None:
        row = self._pick(lambda row: row["op"] == "string_cst" and str(row.get("attrs", {}).get("value", ""))[:1].isalpha())
        if row is not None:
            row["attrs"]["value"] = "?" + row["attrs"]["value"][1:]
        return row

    def operator(self) -> Row | None:
        row = self._pick(lambda row: row["op"] in _OPERATORS)
        if row is not None:
            row["op"] = _OPERATORS[row["op"]]
        return row

    def swapped_operands(self) -> Row | None:
        def accepts(row: Row) -> bool:
            if row["op"] not in _OPERATORS or len(row["operands"]) != 2 or "crement" in row["op"]:
                return False
            left, right = row["operands"]
            return self.rows[left]["type"] == self.rows[right]["type"] and self._head(left) != self._head(right)

        row = self._pick(accepts)
        if row is not None:
            row["operands"].reverse()
        return row

    def variable(self) -> Row | None:
        def is_variable(row: Row) -> bool:
            return row.get("register") in ("var_decl", "parm_decl") and "name" in row and "attrs" not in row

        row = self._pick(lambda row: row["op"] == "load" and is_variable(self._declaration(row["operands"][0])))
        if row is None:
            return None
        old = self._declaration(row["operands"][0])
        visible = [each for owner in self._ancestors(row) for each in self.children[owner["id"]] if is_variable(each)]
        others = [each["id"] for each in visible if each["type"] == old["type"] and each["name"] != old["name"]]
        return self._replace_operand(row, others)

    def callee(self) -> Row | None:
        row = self._pick(lambda row: row["op"] == "call_expr" and isinstance(row.get("operands", [0])[0], str))
        if row is None:
            return None
        old = self._declaration(row["operands"][0])
        others = [key for key, name in self.callees[old["type"]] if name != old.get("name")]
        return self._replace_operand(row, others)

    def field(self) -> Row | None:
        row = self._pick(lambda row: row["op"] == "component_ref" and "field" in row["attrs"])
        if row is None:
            return None
        attributes = row["attrs"]
        fields = self._stripped(attributes.get("type", self._declaration(row["operands"][0])["type"]))["fields"]
        old = fields[attributes["member"]]
        others = [each for each in fields if each is not old and each["type"] == old["type"] and "name" in each]
        if not others:
            return None
        new = self.chance.choice(others)
        attributes.update(field=new["name"], member=fields.index(new))
        return row

    def dropped_statement(self) -> Row | None:
        row = self._pick(lambda row: row["op"] in _STATEMENTS and not self.users[row["id"]])
        gone, pending = set(), [row] if row else []
        while pending:
            part = pending.pop()
            if part["id"] not in gone:
                gone.add(part["id"])
                operands = [self.rows[each] for each in part.get("operands", ()) if isinstance(each, int)]
                pending += self.children[part["id"]] + [each for each in operands if "op" in each]
        if any(user["id"] not in gone for each in gone for user, _ in self.users[each]):
            return None
        self.dropped = gone
        return row

    def jump_target(self) -> Row | None:
        row = self._pick(lambda row: row["op"] == "goto_expr")
        placed = [each["operands"][0] for each in self.rows if each.get("op") == "label_expr"]
        return self._replace_operand(row, [label for label in placed if row and label != row["operands"][0]])

    def break_for_continue(self) -> Row | None:
        exchange = {"break_stmt": "continue_stmt", "continue_stmt": "break_stmt"}
        row = self._pick(lambda row: row["op"] in exchange and any(each["op"] in _LOOPS for each in self._ancestors(row)))
        if row is not None:
            row["op"] = exchange[row["op"]]
        return row

    def may_hide(self, form: str, row: Row) -> bool:
        """Whether anything between the row and the function keeps this form of the dump from showing it."""
        seen, pending = set(), [row]
        while pending:
            part = pending.pop()
            if part["id"] in seen or "parent" not in part:
                continue
            seen.add(part["id"])
            if "variable_name" in part.get("attrs", {}) or self._is_dropped_by_lowering(part):
                return True
            for consumer, index in self.users[part["id"]] or [(self.rows[part["parent"]], -1)]:
                if self._omits(form, consumer, index, part):
                    return True
                pending.append(consumer)
        return False

    def _is_dropped_by_lowering(self, row: Row) -> bool:
        """The constant condition of a loop, and a body or step that does nothing."""
        parent = self.rows[row["parent"]]
        if parent["op"] == "cond":
            return bool(row["op"] == "yield" and self.rows[row["operands"][0]].get("op") == "integer_cst")
        is_idle = row["op"] not in _STATEMENTS - {"cond_expr"} | _LOOPS | {"bind_expr", "break_stmt", "continue_stmt"}
        statements = [each for each in self.children[parent["id"]] if not self.users[each["id"]]]
        return parent["op"] in ("do", "step") and is_idle and statements == [row]

    def _omits(self, form: str, consumer: Row, index: int, part: Row) -> bool:
        """`part` is the operand at `index`, or lies in the body if that is negative."""
        kind: str = consumer["op"]
        if (kind, index) in (("decl_expr", -1), ("array_ref", 2), ("component_ref", 1), ("placeholder_expr", 0)):
            return True
        if kind.startswith(("omp_", "oacc_")) or (kind == "function_decl" and part["op"] == "var_decl"):
            return True
        if form == "raw":
            return kind in _RAW_OMITS_OPERANDS
        is_in_callee = kind == "array_ref" and index == 1 and self._stripped(consumer["type"])["kind"] == "pointer_type"
        is_step = "crement" in kind and index == 1
        return is_in_callee or is_step or (kind == "target_expr" and part["op"] == "cleanup")


CHANGES = (
    *(Definition.constant, Definition.string, Definition.operator, Definition.swapped_operands, Definition.variable),
    *(Definition.callee, Definition.field, Definition.dropped_statement, Definition.jump_target),
    Definition.break_for_continue,
)
