"""Tests of scripts/corpus. They need gcc, but neither a build of optree nor GCC's test suite."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parents[2] / "scripts"
sys.path.insert(0, str(SCRIPTS))

from corpuslib import directives, inputs, process, suite
from corpuslib.targets import Target


def recipe(text: str) -> directives.Recipe:
    return directives.evaluate(directives.parse(text), Target("c"))


class Directives(unittest.TestCase):
    def test_the_last_options_for_this_target_replace_the_defaults(self) -> None:
        text = """/* { dg-additional-options -Wall } */
                  /* { dg-options "-O1" } */
                  /* { dg-options "-O2 -I${srcdir}/x" { target { i?86-*-* x86_64-*-* } } } */
                  /* { dg-options "-mthumb" { target arm*-*-* } } */"""
        self.assertEqual(recipe(text).flags(["-ansi"]), ["-O2", "-I$srcdir/x", "-Wall"])

    def test_only_empty_options_drop_the_defaults(self) -> None:
        self.assertEqual(recipe('// { dg-options "" }\r\n').flags(["-ansi"]), [])
        self.assertEqual(recipe("int x;").flags(["-ansi"]), ["-ansi"])

    def test_a_program_has_an_action_and_more_sources(self) -> None:
        found = recipe('// { dg-do run { xfail *-*-* } }\n// { dg-additional-sources " a.c b.c" }')
        self.assertEqual((found.action, found.additional_sources), ("run", ["a.c", "b.c"]))

    def test_a_file_for_another_target_is_not_supported(self) -> None:
        self.assertFalse(recipe("// { dg-do run { target powerpc*-*-* } }").supported)
        self.assertFalse(recipe("// { dg-require-effective-target ia32 }").supported)

    def test_selectors_follow_their_operators(self) -> None:
        for selector, holds in {
            "target { { i?86-*-* x86_64-*-* } && ia32 }": False,
            "target { { ! ia32 } && { c++ || lp64 } }": True,
            "target { ! { *-*-darwin* *-*-linux* } }": False,
            "target c++11": False,
            "target int128 xfail ia32": True,
        }.items():
            self.assertEqual(Target("c").selects(selector), holds, selector)

    def test_the_standard_is_one_that_the_file_supports(self) -> None:
        standards = {"c++11": "17", "c++2a": "20", "c++14_down": "14", "c++98_only": "98"}
        for selector, standard in standards.items():
            found = directives.parse(f"// {{ dg-do compile {{ target {selector} }} }}")
            self.assertEqual(directives.choose_standard(found, []), standard)
        self.assertEqual(directives.choose_standard([], ["-std=c++11"]), "11")

    def test_an_x_file_gives_only_its_unconditional_flags(self) -> None:
        text = 'lappend additional_flags "-fa" "-fb"\nif { x } {\n  set additional_flags -mc\n}\n'
        self.assertEqual(directives.flags_of_x_file(text), ["-fa", "-fb"])

    def test_the_nearest_folder_gives_the_flags(self) -> None:
        self.assertEqual(suite.rules_for("c-c++-common/gomp/a.c").always, "-fopenmp")
        self.assertIn("-fcoroutines", suite.rules_for("g++.dg/coroutines/torture/a.C").always)
        self.assertIn("-pedantic-errors", suite.rules_for("g++.dg/cpp0x/lambda/a.C").default)

    def test_a_sample_is_spread_evenly(self) -> None:
        self.assertEqual(inputs.sample(range(100), 5), [10, 30, 50, 70, 90])


# Stands for gcc with the plugin: it compiles without the plugin, and then does as the test says.
COMPILER = """#!/bin/bash
for word; do [[ $word == -fplugin* ]] || plain+=("$word"); done
gcc "${plain[@]}" || exit
[[ $* == *-fplugin=* ]] || exit 0
echo sound >unit.optree.json
"""


class Runs(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.write("optree.so", "")
        self.write("optree", '#!/bin/sh\ngrep -q sound "$3"\n')
        self.write("good.c", "int f(void) { return 1; }\n")
        self.write("bad.c", "int f(\n")

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text)
        (self.folder / name).chmod(0o755)

    def expect(self, status: int, pattern: str, *arguments: str, fault: str = "") -> None:
        self.write("mock-gcc", COMPILER + fault)
        command = [sys.executable, str(SCRIPTS / "corpus"), "export", "--build=.", "--gcc=./mock-gcc"]
        command += arguments
        result = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertRegex(result.stdout + result.stderr, pattern)
        self.assertEqual(result.returncode, status)

    def test_a_harmless_plugin_passes_on_what_gcc_compiles(self) -> None:
        self.expect(0, r"\. +2 +1 +1 +0 +0\n", ".", "--flags", "-g")

    def test_each_fault_fails_with_its_cause(self) -> None:
        for fault, cause in {
            "echo nop >>unit.s": "changes the assembly",
            "echo hello >&2": "changes the diagnostics: hello",
            "kill -SEGV $$": "Segmentation fault",
            "rm unit.optree.json": "no export",
            "echo broken >unit.optree.json": "verify: exit status 1",
        }.items():
            with self.subTest(fault):
                self.expect(1, f"FAILED .*good.c: .*{cause}", ".", fault=fault)

    def test_checking_nothing_is_a_failure(self) -> None:
        self.expect(1, "nothing was checked", "bad.c")

    def test_a_failure_is_run_again_until_it_passes(self) -> None:
        self.expect(1, "FAILED", ".", fault="exit 1")
        self.expect(0, r"\. +1 +1 +1 +0 +0\n", "--failed")
        self.expect(2, "no failure", "--failed")

    def test_endless_output_is_cut_off(self) -> None:
        result = process.run(["yes"], self.folder, process.Limits(file_bytes=1000))
        self.assertEqual((result.ok, len(result.stdout)), (False, 1000))


if __name__ == "__main__":
    unittest.main()
