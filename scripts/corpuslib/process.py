"""Child processes with caps on time, memory and output."""

import os
import re
import signal
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

# Only a child that sleeps should meet the cap on wall time, however busy the machine is.
_WALL_SECONDS_PER_CPU_SECOND = 20
_CAUSE_LENGTH = 400

# The locale fixes the wording of diagnostics, and the date fixes __DATE__ and __TIME__.
_ENVIRONMENT = {**os.environ, "LC_ALL": "C", "SOURCE_DATE_EPOCH": "0"}


@dataclass(frozen=True)
class Limits:
    cpu_seconds: int = 120
    memory_bytes: int = 4 << 30
    file_bytes: int = 1 << 30  # For each file, standard output and standard error among them.


TOOL_LIMITS = Limits()
PROGRAM_LIMITS = Limits(cpu_seconds=10, memory_bytes=2 << 30, file_bytes=16 << 20)


@dataclass(frozen=True)
class Result:
    status: int  # Minus the signal's number, if one ended the process.
    stdout: str
    stderr: str

    @property
    def ok(self) -> bool:
        return self.status == 0

    @property
    def killed(self) -> bool:
        """Whether the machine ended it or its compiler, which says nothing about the input."""
        return self.status == -signal.SIGKILL or "Killed signal terminated program" in self.stderr

    @property
    def cause(self) -> str:
        """One line: how it ended, and its first error or else its first line."""
        ending = signal.strsignal(-self.status) if self.status < 0 else f"exit status {self.status}"
        output = self.stderr.strip() or self.stdout.strip()
        error = re.search(r"^.*\berror\b.*", output, re.MULTILINE)
        line = error[0] if error else output.partition("\n")[0]
        return f"{ending}: {line[:_CAUSE_LENGTH]}".removesuffix(": ")


def run(command: Sequence[str | Path], folder: Path, limits: Limits = TOOL_LIMITS, stdin: Path | None = None) -> Result:
    """Runs a command in a folder, which also takes its temporary files."""
    caps = [
        *("timeout", "--signal=KILL", str(limits.cpu_seconds * _WALL_SECONDS_PER_CPU_SECOND)),
        *("prlimit", f"--cpu={limits.cpu_seconds}:{limits.cpu_seconds + 1}", "--core=0"),
        *(f"--as={limits.memory_bytes}", f"--fsize={limits.file_bytes}", "--"),
    ]
    # Files, unlike pipes, fall under the cap on size.
    with (
        open(stdin or os.devnull, "rb") as given,
        tempfile.TemporaryFile(dir=folder) as stdout,
        tempfile.TemporaryFile(dir=folder) as stderr,
    ):
        status = subprocess.call(
            [*caps, *command],
            cwd=folder,
            env={**_ENVIRONMENT, "TMPDIR": str(folder)},
            stdin=given,
            stdout=stdout,
            stderr=stderr,
        )
        stdout.seek(0)
        stderr.seek(0)
        return Result(status, *(file.read().decode(errors="backslashreplace") for file in (stdout, stderr)))
