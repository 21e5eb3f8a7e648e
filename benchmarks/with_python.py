"""The searches of searches.cu as a Python user writes them, at default verification.

It prints the same columns as searches.cu. The time is that of the whole call, once the function is
in the cache. Two more rows time a search of a hundred numbers: for a new function, and a known one.
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from typing import Any

import euler
from sympy import divisor_sigma, isprime

BILLION = 10**9
TRILLION = 10**12


def digit_sum(n: int) -> int:
    return sum(int(d) for d in str(n))


def same_sigma(n: int) -> bool:
    return bool(divisor_sigma(n) == divisor_sigma(n + 1))


# The name, what to keep, the function, the domain, its first number and how many it spans.
Row = tuple[str, Callable[..., euler.Result[Any]], Callable[[int], Any], Any, int, int]
ROWS: list[Row] = [
    (
        "multiples",
        euler.total,
        lambda n: n if n % 3 == 0 or n % 5 == 0 else 0,
        range,
        TRILLION,
        TRILLION,
    ),
    ("differences", euler.total, lambda n: (n % 1000 - n % 999) ** 2, range, TRILLION, TRILLION),
    ("harshad", euler.count, lambda n: n % digit_sum(n) == 0, range, TRILLION, 200 * BILLION),
    ("twins", euler.count, lambda p: isprime(p + 2), euler.primes, TRILLION, TRILLION),
    (
        "wieferich",
        euler.hits,
        lambda p: pow(2, p - 1, p * p) == 1,
        euler.primes,
        TRILLION,
        150 * BILLION,
    ),
    ("sigma", euler.hits, same_sigma, range, 1, 40 * BILLION),
    ("sigma-far", euler.hits, same_sigma, range, TRILLION, 20 * BILLION),
]


def measure(row: Row) -> None:
    name, search, function, over, first, count = row

    def run(side: str, end: int, **options: Any) -> None:
        started = time.perf_counter()
        result = search(function, over(first, end), device="gpu", checkpoint=False, **options)
        seconds = time.perf_counter() - started
        if side == "python":  # a larger range may be compiled anew
            seconds -= result.report["solver"]["setup_seconds"]
        answer = result.answer if isinstance(result.answer, int) else len(result.answer)
        print(name, side, first, end, f"{seconds:.4f}", answer, flush=True)
        if side == "python":
            solver, audits = result.report["solver"], result.report["reference"]
            print(
                f"  {name}: solver {solver['seconds']:.3f} s, kernels {solver['kernel_seconds']:.3f} s, audits {audits['seconds']:.3f} s",
                file=sys.stderr,
            )

    with tempfile.TemporaryDirectory() as os.environ["XDG_CACHE_HOME"]:
        run("new-start", first + 100, verify="sampled")  # an audit needs both widths compiled
        run("cached-start", first + 100, verify="sampled")
        run("python", first + count)


if __name__ == "__main__":
    os.environ["CUDA_CACHE_DISABLE"] = "1"  # or NVRTC's own cache would know the new functions
    euler.count(lambda n: n, range(9), device="gpu")  # starts the GPU
    for each in ROWS:
        if each[0] in sys.argv[1:] or len(sys.argv) == 1:
            measure(each)
