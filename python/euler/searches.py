"""The nine searches. They differ only in what they keep of the function's values."""

from __future__ import annotations

import atexit
import sys
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass
from types import FrameType
from typing import TYPE_CHECKING, Any

from . import _native
from .domains import Domain, as_domain, ascending
from .errors import BadInput
from .forks import for_this_process, is_child
from .front.notebooks import with_private_names
from .host import Host
from .options import Options, check, for_engine
from .progress import Console
from .result import Answer, Candidate, Result
from .strings import function_from

if TYPE_CHECKING:
    from typing_extensions import Unpack

Function = Callable[..., Any] | str
Over = range | Domain


@atexit.register
def _leave_ranks() -> None:
    """A rank that ends with a traceback must not leave the others waiting."""
    if not is_child():
        _native.leave_ranks(hasattr(sys, "last_value"))


def _as_function(f: Function, domain: Domain, names: Mapping[str, object]) -> Callable[..., Any]:
    if isinstance(f, str):
        return function_from(f, names, 1 if domain.kind == "permutations" else domain.size)
    if not callable(f):
        raise BadInput(
            f"the first argument must be a function or a string, not a {type(f).__name__}; the "
            "candidates come second"
        )
    return f


def _host_for(
    keep: str,
    f: Function,
    over: Over,
    options: Options,
    console: Console,
    caller: FrameType,
    values: range | None = None,
) -> Host:
    names = (
        with_private_names({**caller.f_globals, **caller.f_locals}) if isinstance(f, str) else {}
    )
    if isinstance(f, range | Domain):
        _as_function(f, Domain("range"), names)
    domain = as_domain(over)
    without, algorithm = options.get("without_passes", ()), options.get("algorithm", "tuned")
    return Host(keep, _as_function(f, domain, names), domain, values, console, without, algorithm)


def _search(
    keep: str,
    f: Function,
    over: Over,
    options: Options,
    answer_from: Callable[[Result[Any]], Answer],
    values: range | None = None,
) -> Result[Answer]:
    check(options)
    console = Console(options.get("progress"))
    options = for_this_process(options, console.note)
    host = _host_for(keep, f, over, options, console, sys._getframe(2), values)
    if options.get("checkpoint") is None:
        host.name_the_whole_search()
    keywords = for_engine(options) | {"device": host.usable_device(options.get("device", "auto"))}
    findings = host.hear(lambda: _native.run(host, keywords))
    return Result(findings, keep, host.title, host.domain, host.fall_back, answer_from)


def _winner(result: Result[Any]) -> tuple[Candidate, int] | None:
    return next(iter(result.pairs), None)


def hits(f: Function, over: Over, **options: Unpack[Options]) -> Result[list[Candidate]]:
    """Finds every candidate at which f is not 0, False or None.

    >>> hits(lambda p: pow(2, p - 1, p * p) == 1, primes(2, 10**6)).answer
    [1093, 3511]

    f is a function, or an expression in a string. `over` is a range, or comes from primes, product,
    combinations, combinations_with_replacement or permutations. help(euler.Options) has the keywords.

    Raises Unsupported before any work if f is outside the language, Disagreement if CPython finds
    another value, and CannotRun if f raises. Ctrl-C saves the work, and the same call resumes.
    """
    return _search("hits", f, over, options, Result._candidates)


def first(f: Function, over: Over, **options: Unpack[Options]) -> Result[Candidate | None]:
    """Finds the first hit, and stops there. The answer is None if there is none. See hits."""
    return _search("first", f, over, options, lambda found: next(iter(found._candidates()), None))


def count(f: Function, over: Over, **options: Unpack[Options]) -> Result[int]:
    """Counts the hits. See hits."""
    return _search("count", f, over, options, Result._total)


def total(f: Function, over: Over, **options: Unpack[Options]) -> Result[int]:
    """Adds up the values, of any sign and size. See hits for the arguments."""
    return _search("total", f, over, options, Result._total)


def maximum(
    f: Function, over: Over, **options: Unpack[Options]
) -> Result[tuple[Candidate, int] | None]:
    """Finds (candidate, value) with the highest value: the first on a tie, and None if there is no
    candidate. See hits for the arguments."""
    return _search("maximum", f, over, options, _winner)


def minimum(
    f: Function, over: Over, **options: Unpack[Options]
) -> Result[tuple[Candidate, int] | None]:
    """Finds (candidate, value) with the lowest value, as maximum does the highest."""
    return _search("minimum", f, over, options, _winner)


def records(
    f: Function, over: Over, **options: Unpack[Options]
) -> Result[list[tuple[Candidate, int]]]:
    """Lists each (candidate, value) whose value beats all before it. The first candidate is always
    one. See hits for the arguments."""
    return _search("records", f, over, options, lambda found: found.pairs)


def least(
    f: Function, over: Over, values: range | None = None, **options: Unpack[Options]
) -> Result[dict[int, Candidate]]:
    """Finds {value: the least candidate that has it}, by ascending value.

    With `values` it looks for those alone, and stops once it has them all. See hits for the rest.
    """
    if values is not None and not ascending(values, "values"):
        raise BadInput(f"values must hold at least one number, and {values} is empty")

    def by_value(found: Result[Any]) -> dict[int, Candidate]:
        return dict(sorted((value, candidate) for candidate, value in found.pairs))

    return _search("least", f, over, options, by_value, values)


def values(f: Function, over: Over, **options: Unpack[Options]) -> Result[list[int]]:
    """Lists every value, in the order of the candidates. See hits for the arguments."""
    return _search("values", f, over, options, Result._values)


@dataclass(frozen=True, repr=False)
class Explanation:
    """What the tuned method makes of a function. docs/internals/compiler.md says how to read `ir`."""

    method: str
    ir: str
    cpp: str

    def __repr__(self) -> str:
        return self.method.rstrip()


def explain(f: Function, over: Over = range(1, 2**63), **options: Unpack[Options]) -> Explanation:
    """Says what a search of f would apply, and where its time would go. It runs nothing."""
    check(options)
    with closing(_host_for("hits", f, over, options, Console(False), sys._getframe(1))) as host:
        return Explanation(host.method_text(), host.ir_text(), host.cpp_text())
