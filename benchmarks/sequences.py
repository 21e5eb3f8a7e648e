"""Twenty searches from definitions in the OEIS, each through Python, the command line and C++.

    sequences.py BUILD [NAME...]

A small search has a thousand candidates, and its figure is the seconds of the whole call or command,
from the cache. A large one is sized and rated as in ordinary.py, less the set-up, and its three
answers must be equal.
"""

import json
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from ordinary import BILLION, Row

Search = partial(Row, target=0)
SEQUENCES = [
    Search("A005385", function="isprime((p - 1) // 2)", over="primes"),
    Search("A022008", function="all(isprime(n + k) for k in (0, 4, 6, 10, 12, 16))"),
    Search("A067200", function="isprime(n**3 + 2)", first=10**7),
    Search("A109611", function="primeomega(p + 2) <= 2", over="primes"),
    Search("A085722", function="primeomega(n * n + 1) == 2", first=10**8),
    Search("A005101", function="divisor_sigma(n) > 2 * n"),
    Search(
        "A039752",
        function="sum(factorint(n, multiple=True)) == sum(factorint(n + 1, multiple=True))",
    ),
    Search(
        "A007850", function="not isprime(n) and all((n // q - 1) % q == 0 for q in primefactors(n))"
    ),
    Search("A001694", function="min(factorint(n).values()) > 1"),
    Search("A001274", function="totient(n) == totient(n + 1)"),
    Search("A005528", function="max(primefactors(n * n + 1)) >= 2 * n", first=10**8),
    Search("A063440", function="divisor_count(n * (n + 1) // 2)", first=BILLION, keep="total"),
    Search("A007500", function="isprime(int(str(p)[::-1]))", over="primes"),
    Search("A002778", function="str(n * n) == str(n * n)[::-1]"),
    Search("A003226", function="n * n % 10 ** len(str(n)) == n"),
    Search(
        "A007602",
        function="'0' not in str(n) and n % prod(map(int, str(n))) == 0",
        first=1_111_111_111_111,
    ),
    Search("A014127", function="pow(3, p - 1, p * p) == 1", over="primes"),
    Search(
        "A034693",
        function="next(k for k in count(1) if isprime(k * n + 1))",
        first=BILLION,
        keep="total",
    ),
    Search(
        "A020884",
        function="gcd(a, b) == 1 and is_square(a * a + b * b)",
        first=1,
        over="combinations",
        size=2,
    ),
    Search(
        "A023042",
        function="integer_nthroot(a**3 + b**3 + c**3, 3)[1]",
        first=1,
        over="combinations",
        size=3,
    ),
]


def through(command: list[str], row: Row, limit: int) -> tuple[str, float, float]:
    """The answer, the seconds of the command, and those of its solver and its audits."""
    options = ["--from", str(row.first), "--limit", str(limit), "--json", "--no-checkpoint"]
    started = time.perf_counter()
    output = subprocess.run([*command, *options], capture_output=True, check=True).stdout
    seconds, report = time.perf_counter() - started, json.loads(output)
    return report["answer"], seconds, report["solver"]["seconds"] + report["reference"]["seconds"]


def measure(row: Row, build: Path) -> None:
    limit, result, seconds = row.grown()
    count, small = row.count_below(limit), row.limit_for(1000)
    figures = [f"Python {row.run(small)[1]:.3f} s, {count / seconds:.2g}"]
    for name, command in (
        (
            "command",
            [sys.executable, "-m", "euler", row.keep, str(row.function), "--over", row.over],
        ),
        ("C++", [str(build / "benchmarks/sequences"), row.name, "run"]),
    ):
        answer, _, seconds = through(command, row, limit)
        differs = "" if answer == str(result.answer) else f" BUT THE ANSWER {answer}"
        figures.append(
            f"{name} {through(command, row, small)[1]:.2f} s, {count / seconds:.2g}{differs}"
        )
    print(f"{row.name}: {'; '.join(figures)}", flush=True)


if __name__ == "__main__":
    for each in SEQUENCES:
        if each.name in sys.argv[2:] or len(sys.argv) == 2:
            measure(each, Path(sys.argv[1]))
