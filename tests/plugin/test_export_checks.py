"""The checks of symbols, names and elision fail on an export that is wrong. usage: test_export_checks.py BUILD GCC"""

import copy
import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "scripts"))

from corpuslib.checks import elision, names, symbols

BUILD, GCC = sys.argv[1:3]


class Checks(unittest.TestCase):
    def setUp(self) -> None:
        with tempfile.TemporaryDirectory() as folder:

            def run(*command: str | Path) -> str:
                return subprocess.check_output(command, cwd=folder, text=True)

            plugin = (f"-fplugin={BUILD}/optree.so", "-fplugin-arg-optree-out=-")
            self.export = json.loads(run(GCC, *plugin, "-c", ROOT / "tests/inputs/elision.cpp"))
            self.listing = symbols.symbols_in(run("objdump", "--syms", "elision.o"))
            run(GCC, "elision.o", "-lstdc++", "-o", "counting")
            self.printed = run("./counting")

    def test_a_lost_definition_is_a_missing_symbol(self) -> None:
        self.assertEqual(symbols.missing_symbols(self.listing, self.export), [])
        self.export["definitions"] = [rows for rows in self.export["definitions"] if rows[0].get("operands") != ["@named"]]
        self.assertEqual(symbols.missing_symbols(self.listing, self.export), ["_Z5namedv"])

    def test_one_signature_for_two_symbols_is_a_clash(self) -> None:
        self.assertEqual(names.clashes(self.export), [])
        other = copy.deepcopy(self.export)
        other["globals"]["@named"]["attrs"]["signature"] = self.export["globals"]["@case_named"]["attrs"]["signature"]
        self.assertIn("_Z5namedv", "".join(names.clashes(other)))
        self.assertEqual(len(names.renamed(self.export, other)), 1)

    def test_a_lost_mark_of_elision_is_a_wrong_count(self) -> None:
        self.assertEqual(elision.differences(self.printed, self.export), [])
        for rows in self.export["definitions"]:
            for row in rows:
                row.get("attrs", {}).pop("elided", None)
        self.assertIn("case_named ran 1/0/1", "".join(elision.differences(self.printed, self.export)))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
