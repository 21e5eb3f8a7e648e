"""Counts and sums over all numbers up to x, in about x**(2/3) steps. They need no compiler."""

from __future__ import annotations

from typing import TYPE_CHECKING, SupportsIndex

from . import _native
from .domains import whole_number
from .errors import BadInput
from .forks import for_this_process
from .listener import Listener
from .options import Options, check, for_engine
from .progress import Console

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _compute(name: str, argument: SupportsIndex, options: Options) -> int:
    check(options)
    number = whole_number(argument, f"the argument of {name}")
    if number.bit_length() > 128:  # str() refuses thousands of digits
        raise BadInput(f"the argument of {name} is too large: {number.bit_length()} bits")
    console = Console(options.get("progress"))
    keywords = for_engine({"verify": "sampled", **for_this_process(options, console.note)})
    listener = Listener(console)
    return int(listener.hear(lambda: _native.compute(listener, name, str(number), keywords)))


def primepi(x: SupportsIndex, **options: Unpack[Options]) -> int:
    """Counts the primes up to and including x, for 0 <= x <= 10**23.

    >>> primepi(10**12)
    37607912018

    Ten times x takes four to five times as long. It needs about sqrt(x) / 6 bytes.

    The answer is computed twice from different terms, and audited by independent code; Disagreement
    is raised if they differ. help(euler.Options) has the keywords, but here verify is 'sampled' by
    default. Ctrl-C saves the work, and the same call resumes.
    """
    return _compute("primepi", x, options)


def prime(n: SupportsIndex, **options: Unpack[Options]) -> int:
    """Finds the n-th prime, for 1 <= n <= 10**21: prime(1) is 2.

    It costs what primepi of the answer does. See primepi.
    """
    return _compute("prime", n, options)


def primesum(x: SupportsIndex, **options: Unpack[Options]) -> int:
    """Adds up the primes up to and including x, for 0 <= x <= 5 * 10**20.

    It takes half as long again as primepi. See primepi.
    """
    return _compute("primesum", x, options)


def totientsum(x: SupportsIndex, **options: Unpack[Options]) -> int:
    """Adds up Euler's phi from 1 to x, for 0 <= x <= 10**22.

    It takes some fifty times as long as primepi, and up to 1 GB below 10**16. See primepi.
    """
    return _compute("totientsum", x, options)


def mertens(x: SupportsIndex, **options: Unpack[Options]) -> int:
    """Adds up Moebius' mu from 1 to x, with the domain and cost of totientsum. See primepi."""
    return _compute("mertens", x, options)
