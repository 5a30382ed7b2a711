"""Calling the `stavrolexo` command from a test."""

import contextlib
import io
import json
import sys
from dataclasses import dataclass

from stavrolexo.client.cli.main import main

STAVROLEXO = [sys.executable, "-m", "stavrolexo.client"]


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def json_lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


def run(*args, stdin=""):
    """Run a command in this process."""
    out, err, real_stdin = io.StringIO(), io.StringIO(), sys.stdin
    sys.stdin = io.TextIOWrapper(io.BytesIO(stdin.encode()))
    try:
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
            code = main([str(arg) for arg in args])
    except SystemExit as stop:
        code = stop.code
    finally:
        sys.stdin = real_stdin
    return Outcome(code, out.getvalue(), err.getvalue())
