"""Finds the tests of primality that a candidate has to pass, if its value is not to be 0."""

from collections.abc import Collection
from dataclasses import replace

from ...ir.nodes import Do, Function, Statement, Value, makers_in, rewritten
from ..analysis.costs import outside_loops
from ..analysis.forecast import is_zero_if
from ..analysis.forms import CANDIDATE, Candidates, Form, forms_in

SHOWN_OR = "is_shown_prime({n}) || "


def needed_primes(function: Function, candidates: Candidates) -> dict[Value, Form | None]:
    """The result of each such test, and what it tests if that is a form.

    A candidate that fails one can be dropped unseen, since nothing that CPython does for it raises.
    """
    forms = forms_in(function, candidates)
    once = set(outside_loops(function.body))
    alike: dict[Form | Value, list[Value]] = {}
    for result, step in makers_in(function.body).items():
        if step.operation.name == "isprime":
            number = step.operands[0]
            if number in forms or step in once:
                alike.setdefault(forms.get(number, number), []).append(result)
    needed = {
        test: number if isinstance(number, Form) else None
        for number, tests in alike.items()
        if is_zero_if(function, dict.fromkeys(tests, False))
        for test in tests
    }
    # For a prime, (p - 1) // 2 is a form too.
    if CANDIDATE in needed.values() and not candidates.are_primes:
        return needed_primes(function, replace(candidates, are_primes=True))
    return needed


def with_sieved_tests(function: Function, sieved: Collection[Value]) -> Function:
    def rule(step: Statement) -> list[Statement]:
        if not (isinstance(step, Do) and step.result in sieved):
            return [step]
        return [replace(step, what=replace(step.operation, cpp=f"{SHOWN_OR}{step.operation.cpp}"))]

    return replace(function, body=rewritten(function.body, rule))
