"""The command `euler`, and `python -m euler`. Its options are in cli/expression_command.cpp."""

import os
import shlex
import signal
import sys
from typing import NoReturn

from . import _native, domains
from .compilers import INSTALLATION
from .errors import BadInput, CannotRun, Error
from .generators.command import print_terms
from .host import Host
from .progress import Console
from .strings import function_from


def _domain(over: str, numbers: range, size: int) -> domains.Domain:
    if over == "product":
        return domains.product(numbers, repeat=size)
    if over == "combinations":
        return domains.combinations(numbers, size)
    if over == "combinations_with_replacement":
        return domains.combinations_with_replacement(numbers, size)
    if size > 1:
        raise BadInput(
            f"the expression has {size} variables; give constants with --set NAME=N, or search "
            "tuples with --over product, combinations or combinations_with_replacement"
        )
    if over == "permutations":
        return domains.permutations(numbers)
    return (
        domains.primes(numbers.start, numbers.stop)
        if over == "primes"
        else domains.as_domain(numbers)
    )


def _make_host(
    *,
    keep: str,
    expression: bytes,
    constants: dict[bytes, int],
    over: str,
    start: int,
    limit: int,
    value_ends: list[int],
    names_checkpoint: bool,
    algorithm: str,
    without: list[bytes],
) -> Host:
    names = {os.fsdecode(name): value for name, value in constants.items()}
    for name in names:
        if not name.isidentifier():
            raise BadInput(f"--set {name!r} is not a name")
    function = function_from(os.fsdecode(expression), names, None)
    size = function.__code__.co_argcount - len(getattr(function, "__defaults__", None) or ())
    domain = _domain(over, range(start, limit), size)
    values = domains.ascending(range(*value_ends), "--values") if value_ends else None
    passes = list(map(os.fsdecode, without))
    host = Host(keep, function, domain, values, Console(shows_bar=False), passes, algorithm)
    host.speaks_of_keywords = False
    if not names_checkpoint:
        host.name_the_whole_search()
    return host


def _hand_over(command_line: list[bytes]) -> NoReturn:
    """The other commands, and the list of them all, are those of the C++ program."""
    program = INSTALLATION / "bin" / "euler"
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # as it was before Python started
    try:
        os.execv(program, command_line)
    except OSError as error:
        raise CannotRun(
            f"cannot start {program}: {error.strerror}. In a checkout of euler, 'pip install .' "
            "installs it, and scripts/euler builds it"
        ) from None


def main() -> int:
    name = "euler" if __name__ == "__main__" else sys.argv[0]
    command_line = list(map(os.fsencode, [name, *sys.argv[1:]]))
    try:
        if len(command_line) > 1 and _native.is_expression_command(command_line[1]):
            outcome = _native.run_command(command_line, _make_host)
            return outcome if isinstance(outcome, int) else print_terms(**outcome)
        _hand_over(command_line)
    except ModuleNotFoundError as error:
        # The package's dependencies are imported when first used, and only pip brings them along.
        package = str(error.name).partition(".")[0]
        command = shlex.join([sys.executable, "-m", "pip", "install", package])
        failure: Error = CannotRun(f"{package} is not installed; run {command}")
    except Error as error:
        failure = error
    print(f"error: {failure}", file=sys.stderr)
    return failure.exit_code


if __name__ == "__main__":
    sys.exit(main())
