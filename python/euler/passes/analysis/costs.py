"""Estimates what each statement costs, in instructions of a card. Only speed depends on these."""

from collections.abc import Iterator

from ...ir.nodes import (
    Block,
    Body,
    Constant,
    Do,
    Function,
    If,
    Loop,
    Statement,
    Value,
    makers_in,
    read_by,
)
from ...ir.types import NONE, Dict, Scalar, Tuple, Walk, form_of
from ..factoring import FACTORING
from .nearness import is_near

_COSTS = {
    name: cost
    for cost, names in {
        2: "add sub neg pos and or xor not bool int eq ne lt le gt ge lshift rshift abs answer with_room",
        6: "mul pow iter count range len item_0 item_1 tuple is_none cached cache_key given",
        80: "residue floordiv mod floordiv_naturals mod_naturals divmod isqrt is_square",
        400: "unless_fewer_primes product_modulo gcd lcm jacobi_symbol mod_inverse",
        1500: "pow_mod power_modulo pow_mod_inverse",
        3000: "fibonacci_modulo lucas_modulo",
        8000: "falling_modulo binomial_modulo n_order primitive_root legendre_symbol",
    }.items()
    for name in names.split()
}
_OTHERWISE = 30

# For a number near the candidate, which a sieve serves, and for any other.
_TESTING = {"isprime": (50, 2500), "nextprime": (60, 10_000), "prevprime": (600, 10_000)}
_FACTORING = (300, 20_000)

_TURNS = {"Decimal": 12, "Digits": 12, "Binary": 40, "PerPrime<u64>": 4}
_USUAL_TURNS = 60


def outside_loops(body: Body) -> Iterator[Do | Loop]:
    """The steps and the loops that a candidate meets once at most, in order."""
    for statement in body:
        if isinstance(statement, If | Block):
            yield from outside_loops(statement.body)
        elif isinstance(statement, Do | Loop):
            yield statement


class Costs:
    def __init__(self, function: Function) -> None:
        self._function = function
        self._makers = makers_in(function.body)

    def factors(self, step: Statement) -> bool:
        return (
            isinstance(step, Do)
            and step.operation.name in FACTORING
            and isinstance(self._function.type_of(step.operands[0]), Scalar)
        )

    def factors_far(self, step: Statement) -> bool:
        return self.factors(step) and not self.is_near(read_by(step)[0])

    def only_looks_up(self) -> bool:
        steps = self._makers.values()
        asked = [each for each in steps if self.factors(each) or each.operation.name in _TESTING]
        return bool(asked) and all(self.is_near(each.operands[0]) for each in asked)

    def is_near(self, value: Value) -> bool:
        return is_near(self._function, self._makers, value)

    def of(self, statement: Statement) -> int:
        if isinstance(statement, Loop):
            return self._turns(statement) * self.of_turn(statement)
        if not isinstance(statement, Do):
            return self.of_body((statement,))
        name, operands = statement.operation.name, statement.operands
        if pair := _FACTORING if self.factors(statement) else _TESTING.get(name):
            return pair[0 if self.is_near(operands[0]) else 1]
        if statement.operation.gives is NONE and name != "skip_composites":
            return 0 if statement.operation.has_effect else _OTHERWISE
        cost = _COSTS.get(name, _OTHERWISE)
        if cost == _COSTS["mod"] and isinstance(divisor := operands[-1], Constant):
            return 2 if divisor.value in (2, 4, 8) else 12
        return cost

    def of_body(self, body: Body) -> int:
        return sum(map(self.of, outside_loops(body)))

    def of_turn(self, loop: Loop) -> int:
        return 4 + self.of_body(loop.body)

    def _turns(self, loop: Loop) -> int:
        walk = loop.walk and self._function.type_of(loop.walk)
        source = walk.source if isinstance(walk, Walk) else NONE
        if isinstance(source, Tuple):
            return len(source.items)
        form = form_of(source.keys if isinstance(source, Dict) else source)
        return _TURNS.get(form or "", _USUAL_TURNS)
