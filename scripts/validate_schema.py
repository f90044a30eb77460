#!/usr/bin/python3
"""Checks exports against schema/optree.schema.json with python3-jsonschema, which shares no code with optree."""

import json
import sys
from pathlib import Path

import jsonschema

SCHEMA = Path(__file__).resolve().parent.parent / "schema" / "optree.schema.json"


def main(paths: list[str]) -> int:
    if not paths:
        print("usage: validate_schema.py EXPORT...", file=sys.stderr)
        return 2
    schema = json.loads(SCHEMA.read_bytes())
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    status = 0
    for path in paths:
        error = next(validator.iter_errors(json.loads(Path(path).read_bytes())), None)
        if error is not None:
            print(f"{path}: {'/'.join(map(str, error.absolute_path))}: {error.message[:200]}")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
