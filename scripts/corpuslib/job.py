"""One case in its own scratch folder, with the steps that checks are made of."""

import re
import shlex
import shutil
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass, replace
from pathlib import Path
from typing import Any

from . import process
from .case import Case
from .process import PROGRAM_LIMITS, TOOL_LIMITS, Limits, Result
from .storage import CorpusError, digest, remembered

EXPORT = "unit.optree.json"
ASSEMBLY = "unit.s"

# Without these the output holds the command line, which names the plugin, or a random number.
# GCC 12 takes a seed of 0 for none.
REPEATABLE = ("-gno-record-gcc-switches", "-fno-record-gcc-switches", "-fno-verbose-asm", "-frandom-seed=1")
_LTO_OPTIONS = re.compile(rb"\t\.section\t\.gnu\.(?:offload_)?lto_\.opts.*\n(?:\t\.(?:ascii|string)\t.*\n)*")
_PREPROCESS_ONLY = {"-E", "-M", "-MM"}
# The suite is GCC 12's. From 14, old C is an error by default, and from 15 the default is C23.
_OLD_C = ("-std=gnu17", "-fpermissive")
# An emulator reserves the whole address space of its guest.
_EMULATED_MEMORY = 16 << 30


@dataclass(frozen=True)
class Tools:
    """What all the jobs of a run use."""

    build: Path
    gcc: str
    gxx: str
    identity: str  # Changes when the compiler does.
    version: int
    plugin_arguments: tuple[str, ...] = ()
    emulator: tuple[str, ...] = ()  # Runs the programs of a cross compiler.

    @staticmethod
    def find(build: Path, gcc: str, plugin_arguments: Sequence[str] = (), emulator: Sequence[str] = ()) -> "Tools":
        found = shutil.which(gcc)
        if found is None:
            raise CorpusError(f"{gcc}: no such compiler")
        for product in (build / "optree.so", build / "optree"):
            if not product.is_file():
                raise CorpusError(f"{product} is not built")
        driver = Path(found).absolute()
        gxx = driver.with_name(re.sub(r"(.*)gcc|cc$", r"\1g++", driver.name))
        identity = f"{driver.resolve()} {driver.stat().st_mtime_ns}"
        version = int(subprocess.check_output([driver, "-dumpversion"], text=True).partition(".")[0])
        return Tools(
            build.resolve(), str(driver), str(gxx), identity, version, tuple(plugin_arguments), tuple(emulator)
        )


@dataclass(frozen=True)
class Fingerprint:
    """All that a build can see of one compile."""

    status: int
    assembly: str
    diagnostics: str


class Interrupted(Exception):
    """A step was killed from outside, so its result must not be cached."""


class Job:
    def __init__(self, case: Case, tools: Tools, scratch: Path) -> None:
        is_old_c = case.packaged and case.language == "c" and tools.version >= 14
        self.case = replace(case, flags=(*_OLD_C, *case.flags)) if is_old_c else case
        self.tools = tools
        self.scratch = scratch
        self.compiler = tools.gxx if case.language == "c++" else tools.gcc
        self.commands: list[str] = []
        self._killed = False

    def run(self, *command: str | Path, limits: Limits = TOOL_LIMITS, stdin: Path | None = None) -> Result:
        """Runs any command in the scratch folder."""
        self.commands.append(shlex.join(map(str, command)))
        result = process.run(command, self.scratch, limits, stdin)
        self._killed |= result.killed
        return result

    def optree(self, *arguments: str | Path) -> Result:
        return self.run(self.tools.build / "optree", *arguments)

    def _drive(self, source: str | Path, *arguments: str | Path) -> Result:
        # Flags follow the source, as in GCC's harness: a test's `-x c` is meant for its other sources.
        return self.run(self.compiler, source, *self.case.flags, *arguments)

    def compile(self, *flags: str) -> Result:
        """Compiles the case to ASSEMBLY."""
        (self.scratch / ASSEMBLY).unlink(missing_ok=True)
        return self._drive(self.case.source, *REPEATABLE, *flags, "-S", "-o", ASSEMBLY)

    def plugin_flags(self, out: str = EXPORT, **plugin_arguments: str) -> list[str]:
        """Keywords are plugin options, as in `stage="original"`."""
        own = [f"{key}={value}" for key, value in {**plugin_arguments, "out": out}.items()]
        options = [f"-fplugin-arg-optree-{argument}" for argument in (*self.tools.plugin_arguments, *own)]
        return [f"-fplugin={self.tools.build / 'optree.so'}", *options]

    def export(self, *flags: str, out: str = EXPORT, **plugin_arguments: str) -> Result:
        """Compiles the case with the plugin."""
        return self.compile(*self.plugin_flags(out, **plugin_arguments), *flags)

    def link(self, source: str | Path, *flags: str, out: str = "program") -> Result:
        """Builds the case's program, with `source` in the place of its main file."""
        return self._drive(source, *self.case.additional_sources, "-w", *flags, "-o", out, "-lm")

    def run_program(self, *arguments: str, name: str = "program", limits: Limits = PROGRAM_LIMITS) -> Result:
        if self.tools.emulator:
            limits = replace(limits, memory_bytes=_EMULATED_MEMORY)
        return self.run(*self.tools.emulator, self.scratch / name, *arguments, limits=limits)

    def cached(self, label: str, compute: Callable[[], Any]) -> Any:
        """A JSON value that depends only on the label, the compiler, the flags and the file."""
        if not self.case.packaged:
            return compute()

        def compute_undisturbed() -> Any:
            self._killed = False
            value = compute()
            if self._killed:
                raise Interrupted(f"killed while computing '{label}'")
            return value

        case = self.case
        text = digest(case.source.read_bytes())
        key = [label, self.tools.identity, case.language, case.flags, REPEATABLE, str(case.source), text]
        return remembered(key, compute_undisturbed)

    def fingerprint(self, result: Result) -> Fingerprint:
        """Of the compile that has just ended with this result."""
        path = self.scratch / ASSEMBLY
        assembly = _LTO_OPTIONS.sub(b"", path.read_bytes()) if path.exists() else b""
        outputs = (assembly, (result.stdout + result.stderr).encode())
        digests = [digest(output.replace(bytes(self.scratch), b".")) for output in outputs]
        return Fingerprint(result.status, *digests)

    def baseline(self) -> Fingerprint:
        """Of a compile without the plugin. Cached."""
        return Fingerprint(*self.cached("baseline", lambda: astuple(self.fingerprint(self.compile()))))

    def compiles(self) -> bool:
        """Whether GCC alone compiles the case. Cached."""
        return _PREPROCESS_ONLY.isdisjoint(self.case.flags) and self.baseline().status == 0

    def native_output(self) -> str | None:
        """What the program prints when GCC alone builds it; None unless it exits with 0. Cached."""

        def build_and_run() -> str | None:
            if not self.link(self.case.source, out="native").ok:
                return None
            result = self.run_program(name="native")
            return result.stdout if result.ok else None

        output: str | None = self.cached("native", build_and_run)
        return output
