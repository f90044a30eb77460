"""The corpus checks of the queries fail when an answer is wrong.

usage: test_checks.py BUILD GCC
"""

import json
import sys
import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))

from corpuslib.case import Case, Outcome, Status
from corpuslib.checks import calls, diff_changes, diff_same, layouts
from corpuslib.job import EXPORT, Job, Tools
from corpuslib.process import Result

SOURCE = """
struct pair { char tag; long value; };
int other(int);
int first(struct pair *p) { int sum = other(p->tag);
  return sum + other(2); }
"""
Tamper = Callable[[Job, Any], Any]


def run(check: Callable[[Job], Outcome], tamper: Tamper) -> Outcome:
    """Runs a check with an `optree` whose answers go through `tamper`."""

    class TamperedJob(Job):
        def optree(self, *arguments: str | Path) -> Result:
            result = super().optree(*arguments)
            if "--json" not in arguments:
                return Result(result.status, tamper(self, result.stdout), "")
            return Result(result.status, json.dumps(tamper(self, json.loads(result.stdout))), "")

    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "source.c")
        source.write_text(SOURCE)
        tools = Tools.find(Path(sys.argv[1]), sys.argv[2])
        return check(TamperedJob(Case("source", source, "c"), tools, Path(folder)))


class Checks(unittest.TestCase):
    def assert_fails(self, check: Callable[[Job], Outcome], tamper: Tamper, cause: str) -> None:
        outcome = run(check, tamper)
        self.assertEqual(outcome.status, Status.FAILED)
        self.assertIn(cause, outcome.cause)

    def test_true_answers_pass(self) -> None:
        for module in (calls, layouts, diff_same, diff_changes):
            self.assertEqual(run(module.check, lambda _, answer: answer).status, Status.PASSED)

    def test_a_call_that_the_report_lacks_fails(self) -> None:
        self.assert_fails(calls.check, lambda _, answer: answer[1:], "at 2 places, and optree calls reports 1")

    def test_a_call_that_the_export_lacks_fails(self) -> None:
        def drop_calls(job: Job, answer: Any) -> Any:
            export = job.scratch / EXPORT
            export.write_text(export.read_text().replace("call_expr", "opaque"))
            return answer

        self.assert_fails(calls.check, drop_calls, "is not in the export")

    def test_a_wrong_offset_fails_against_the_dwarf_and_a_wrong_hole_against_pahole(self) -> None:
        def halve(key: str) -> Tamper:
            def tamper(_: Job, answer: Any) -> Any:
                for member in next(each for each in answer if each["name"] == "pair")["members"]:
                    member[key] = member.get(key, 0) // 2
                return answer

            return tamper

        self.assert_fails(layouts.check, halve("offset"), "in the DWARF")
        self.assert_fails(layouts.check, halve("hole"), "in pahole")

    def test_a_difference_that_is_missed_or_invented_fails(self) -> None:
        self.assert_fails(diff_changes.check, lambda _, answer: [], "is not named")
        self.assert_fails(diff_same.check, lambda _, answer: "changed function first\n", "changed")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
