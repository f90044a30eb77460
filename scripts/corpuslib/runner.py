"""Runs a check over cases in parallel and reports on it."""

import multiprocessing
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from shutil import rmtree

from .case import Case, Outcome, Status, failed
from .job import Job, Tools

Check = Callable[[Job], Outcome]


@dataclass(frozen=True)
class Record:
    folder: str
    name: str
    outcome: Outcome
    notes: tuple[str, ...]


def _check_one(check: Check, tools: Tools, keep: bool, folder: str, case: Case) -> Record:
    job = Job(case, tools, Path(tempfile.mkdtemp(prefix="optree-corpus-")).resolve())
    try:
        outcome = check(job)
    except Exception:  # One odd file must not cost the results of a long run.
        outcome = failed(traceback.format_exc(limit=-2).rstrip())
    if keep and outcome.status == Status.FAILED:
        return Record(folder, case.name, outcome, (f"cd {job.scratch}", *job.commands))
    rmtree(job.scratch, ignore_errors=True)
    return Record(folder, case.name, outcome, ())


def run_all(
    check: Check, tools: Tools, folders: dict[str, list[Case]], jobs: int, keep: bool
) -> Iterator[Record]:
    """Yields records as they come. On an interrupt, the workers finish their file and clean up."""
    context = multiprocessing.get_context("fork")
    pool = ProcessPoolExecutor(jobs, context, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        work = [(folder, case) for folder, cases in folders.items() for case in cases]
        for future in as_completed([pool.submit(_check_one, check, tools, keep, *item) for item in work]):
            yield future.result()
    finally:
        pool.shutdown(cancel_futures=True)


def with_progress(records: Iterator[Record], total: int) -> Iterator[Record]:
    """Rewrites one line on a terminal. A log gets a line now and then, and each failure at once."""
    terminal = sys.stderr.isatty()
    interval, ending = (0.2, "\r") if terminal else (15.0, "\n")
    shown = time.monotonic()
    failures = 0
    for done, record in enumerate(records, 1):
        is_failure = record.outcome.status == Status.FAILED
        failures += is_failure
        line = f"{done}/{total} files, {failures} failed"
        if is_failure and not terminal:
            print(f"{line}: {record.name}", file=sys.stderr)
        elif time.monotonic() - shown >= interval:
            print(line, end=ending, file=sys.stderr)
            shown = time.monotonic()
        yield record
    if terminal:
        print("\033[K", end="", file=sys.stderr, flush=True)


def _print_counts(label: str, width: int, records: list[Record]) -> None:
    counts = Counter(record.outcome.status for record in records)
    compiled = len(records) - counts[Status.SKIPPED]
    row = (len(records), compiled, counts[Status.PASSED], counts[Status.REFUSED], counts[Status.FAILED])
    print(label.ljust(width), *(f"{count:9}" for count in row))


def totals(records: list[Record]) -> Counter[str]:
    return sum((Counter(record.outcome.counts) for record in records), Counter())


def report(records: list[Record], folders: list[str], list_skipped: bool) -> None:
    for status in [Status.SKIPPED] * list_skipped + [Status.REFUSED, Status.FAILED]:
        for record in sorted(records, key=lambda record: record.name):
            if record.outcome.status == status:
                print(f"{status.name} {record.name}: {record.outcome.cause}", *record.notes, sep="\n    ")
    width = max(map(len, ["folder", *folders]))
    headings = ("files", "compiled", "passed", "refused", "failed")
    print("folder".ljust(width), *(f"{heading:>9}" for heading in headings))
    for folder in folders:
        _print_counts(folder, width, [record for record in records if record.folder == folder])
    if len(folders) > 1:
        _print_counts("total", width, records)
    for label, count in sorted(totals(records).items()):
        print(f"{count:9} {label}")
