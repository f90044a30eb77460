"""CPU time and peak memory of commands, measured in turn so that noise hits all alike."""

import os
import subprocess
import time
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

Command = Sequence[str | Path]

_CAPS = ("prlimit", "--cpu=300", f"--as={16 << 30}", f"--fsize={4 << 30}", "--")


@dataclass(frozen=True)
class Cost:
    seconds: float  # Of CPU time.
    megabytes: float
    elapsed: float


@dataclass(frozen=True)
class Bench:
    build: Path
    folder: Path
    repeat: int

    def optree(self, *arguments: str | Path) -> Command:
        return [self.build / "optree", *arguments]

    def plugin(self, out: str, scope: str = "all", stage: str = "pre-genericize") -> list[str]:
        options = (f"out={out}", f"scope={scope}", f"stage={stage}")
        return [f"-fplugin={self.build / 'optree.so'}", *(f"-fplugin-arg-optree-{option}" for option in options)]

    def once(self, command: Command) -> Cost:
        # A child of this script would start with the script's own peak memory, so GNU time stands between.
        timed = [*_CAPS, "/usr/bin/time", "-f", "%M", "-o", "peak", *command]
        start = time.monotonic()
        child = subprocess.Popen(timed, cwd=self.folder, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        elapsed = time.monotonic() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode != 0:
            raise SystemExit(f"scripts/bench: failed: {' '.join(map(str, command))}")
        return Cost(usage.ru_utime + usage.ru_stime, int((self.folder / "peak").read_text()) * 1024 / 1e6, elapsed)

    def costs(self, *commands: Command, repeat: int = 0) -> list[Cost]:
        """The least that each command took."""
        rounds = [[self.once(command) for command in commands] for _ in range(repeat or self.repeat)]
        return [Cost(*(min(figures) for figures in zip(*map(astuple, runs)))) for runs in zip(*rounds)]

    def megabytes(self, name: str) -> float:
        return (self.folder / name).stat().st_size / 1e6


def table(title: str, *columns: str) -> None:
    print(f"\n{title}\n")
    row(*columns)
    print("|---" * len(columns) + "|")


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)
