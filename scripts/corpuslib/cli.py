"""The command line of scripts/corpus."""

import argparse
import importlib
import os
import pkgutil
import shlex
import sys
from pathlib import Path
from types import ModuleType

from . import checks, failures, inputs, runner
from .case import Case, Status
from .job import Tools
from .storage import ROOT, CorpusError, digest


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def shard(text: str) -> slice:
    index, count = map(positive, text.split("/"))
    if index > count:
        raise ValueError(text)
    return slice(index - 1, None, count)


def _parse(arguments: list[str]) -> argparse.Namespace:
    names = [module.name for module in pkgutil.iter_modules(checks.__path__) if module.name[0] != "_"]
    parser = argparse.ArgumentParser(prog="scripts/corpus", description="Runs a check over many sources.")
    add = parser.add_argument
    add("check", choices=[name.replace("_", "-") for name in names])
    add("folders", nargs="*", metavar="FOLDER", help="a folder or file, or duktape, stb or gtest")
    add("--sample", type=positive, metavar="N", help="a fixed, evenly spread N files of each folder")
    add("--shard", type=shard, default=slice(None), metavar="I/N", help="part I of N, counted from 1")
    add("--failed", action="store_true", help="only the files that last failed with the same options")
    add("--jobs", "-j", type=positive, default=len(os.sched_getaffinity(0)), metavar="N")
    add("--build", type=Path, default=ROOT / "build", metavar="DIR", help="where optree.so and optree are")
    add("--gcc", default="gcc", metavar="PATH", help="the C compiler; g++ is taken from beside it")
    add("--emulator", type=shlex.split, default=[], metavar="COMMAND", help="runs a cross compiler's programs")
    add("--flags", type=shlex.split, action="extend", default=[], help="more compiler flags")
    add("--plugin-arg", action="append", default=[], metavar="KEY=VALUE", help="an option for the plugin")
    add("--language", choices=("c", "c++"), default="c", help="how to compile c-c++-common")
    add("--keep", action="store_true", help="keep each failure's scratch folder and show its commands")
    add("--list-skipped", action="store_true", help="also list the files that GCC alone cannot handle")
    # argparse would take the value in `--flags -O2` for an option.
    words = iter(arguments)
    return parser.parse_intermixed_args([f"{w}={next(words, '')}" if w == "--flags" else w for w in words])


def _failures_file(options: argparse.Namespace) -> Path:
    variant = repr((options.gcc, options.flags, options.plugin_arg, options.language))
    return Path(options.build, "corpus-failures", f"{options.check}-{digest(variant.encode())[:8]}.json")


def _select(options: argparse.Namespace, module: ModuleType) -> dict[str, list[Case]]:
    def cases_in(folder: str) -> list[Case]:
        # A check may have inputs of its own, such as generated programs.
        if generate := getattr(module, "INPUTS", {}).get(folder):
            return inputs.with_flags(generate(), options.flags)
        return inputs.cases_in(folder, options.language, options.flags)

    known = failures.load(_failures_file(options)) if options.failed else {}
    if options.failed and not known:
        raise CorpusError(f"no failure of '{options.check}' is on record for these options")
    selected = {}
    for folder in options.folders or sorted(set(known.values())) or module.FOLDERS:
        cases = list(filter(getattr(module, "accepts", None), cases_in(folder)))
        if options.failed:
            cases = [case for case in cases if case.name in known]
        selected[folder] = inputs.sample(cases, options.sample or len(cases))[options.shard]
    return selected


def _run(options: argparse.Namespace) -> int:
    module = importlib.import_module(f"{checks.__name__}.{options.check.replace('-', '_')}")
    tools = Tools.find(options.build, options.gcc, options.plugin_arg, options.emulator)
    folders = _select(options, module)
    records = []
    try:
        results = runner.run_all(module.check, tools, folders, options.jobs, options.keep)
        for record in runner.with_progress(results, sum(map(len, folders.values()))):
            records.append(record)
    finally:
        failures.update(_failures_file(options), records)
        runner.report(records, list(folders), options.list_skipped)
    statuses = {record.outcome.status for record in records}
    if statuses.isdisjoint({Status.PASSED, Status.FAILED}):
        print("scripts/corpus: nothing was checked", file=sys.stderr)
        return 1
    if hasattr(module, "shortfall") and (shortfall := module.shortfall(runner.totals(records))):
        print(f"scripts/corpus: {shortfall}", file=sys.stderr)
        return 1
    return int(Status.FAILED in statuses)


def main(arguments: list[str]) -> int:
    try:
        return _run(_parse(arguments))
    except CorpusError as error:
        print(f"scripts/corpus: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
