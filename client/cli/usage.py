"""A wrong call is a Problem, so it is told in one line like any other."""

from argparse import ArgumentParser, Namespace
from typing import NoReturn

from stavrolexo.core.problems import Problem, Reason


class BadCall(Reason):
    USAGE = "cli.usage"
    UNKNOWN_COMMAND = "cli.unknown_command"
    SYSTEM = "cli.system"


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Problem(BadCall.USAGE, cause=message, command=self.prog)


def wrong_call(args: Namespace, cause: str) -> Problem:
    return Problem(BadCall.USAGE, cause=cause, command=f"stavrolexo {args.command}")
