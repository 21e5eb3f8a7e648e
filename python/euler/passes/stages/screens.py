"""Cuts a screen from a function: a cheap part of it, which gives 0 only where the whole is sure to.
See engines/plain/screen.hpp."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from ...ir.inference import typed
from ...ir.nodes import (
    TRUE,
    Block,
    Body,
    Do,
    Function,
    If,
    Loop,
    Return,
    Statement,
    Value,
    constant,
    made_by,
    makers_in,
    read_by,
    statements_in,
)
from ...ir.operation import Operation
from ...ir.types import INT, NONE
from .. import unused
from ..analysis.costs import Costs, outside_loops
from ..analysis.forecast import Forecast, changes_something, is_endless, is_zero_if
from .primes import SHOWN_OR

_HEAVY = 100
_COST_OF_FINDING_A_TUPLE = 4000  # from its rank

# How a test usually comes out.
_USUALLY = {"isprime": False, "may_be_prime": False, "is_square": False, "eq": False, "ne": True}

_ASK = Operation(
    "ask_ahead", "n", NONE, "ask_ahead({n})", lambda _: None, has_effect=True, can_raise=False
)


@dataclass(frozen=True)
class Screen:
    function: Function
    says: str
    most_passing: float
    only_tests: bool = False
    asks_ahead: bool = False
    only_packs: bool = False  # the function itself would drop the same candidates as soon

    @property
    def repays_on_cpu(self) -> bool:
        return not self.only_packs


class _Cutter:
    """Copies a function up to the `stops`, and as far as it can do without the `unknown` values.
    Past that, a candidate passes. The tests in `weak` become quick ones that some composites pass."""

    def __init__(
        self,
        function: Function,
        unknown: Collection[Value] = (),
        stops: Collection[Statement] = (),
        weak: Collection[Value] = (),
    ) -> None:
        self._function, self._stops, self._weak = function, stops, weak
        self._unknown = set(unknown)
        self._costs, self._makers = Costs(function), makers_in(function.body)
        self._has_strayed = False  # onto a path that CPython might not take
        parameters = tuple(each for each in function.parameters if each not in unknown)
        cut = replace(function, parameters=parameters, body=self._cut(function.body), pausing=None)
        self.result = typed(unused.run(typed(cut)))

    def _cut(self, body: Body) -> Body:
        kept: list[Statement] = []
        for place, statement in enumerate(body):
            copy = None if statement in self._stops else self._copy(statement)
            if copy is None:
                asks = self._asks(body[place:]) if statement in self._stops else ()
                return (*kept, *asks, Return(statement.site, constant(1)))
            kept += copy
        return tuple(kept)

    def _copy(self, statement: Statement) -> Body | None:
        if isinstance(statement, Loop):
            inner = list(statements_in((statement,)))
            may_hang = any(isinstance(e, Loop) and is_endless(e, self._makers) for e in inner)
            is_known = all(self._unknown.isdisjoint(read_by(each)) for each in inner)
            return (statement,) if is_known and not (may_hang and self._has_strayed) else None
        if not self._unknown.isdisjoint((*read_by(statement), *made_by(statement))):
            return () if self._can_leave_out(statement) else None
        if isinstance(statement, If | Block):
            return (replace(statement, body=self._cut(statement.body)),)
        if isinstance(statement, Do) and statement.result in self._weak:
            self._has_strayed = True
            shown = SHOWN_OR if str(statement.operation.cpp).startswith(SHOWN_OR) else ""
            cpp = shown + "theory::may_be_prime({n})"
            return (
                replace(statement, what=replace(statement.operation, name="may_be_prime", cpp=cpp)),
            )
        return (statement,)

    def _can_leave_out(self, statement: Statement) -> bool:
        if isinstance(statement, If):
            self._has_strayed = True
            return is_zero_if(self._function, {statement.test: statement.is_taken_when})
        if not isinstance(statement, Do):
            return False
        self._unknown.add(statement.result)
        return not (changes_something(statement) or self._function.may_raise(statement))

    def _asks(self, rest: Body) -> Body:
        """For the numbers that are factored from here on, up to the next branch."""
        steps: list[Do] = []
        missing = set(self._unknown)
        for step in rest:
            if not isinstance(step, Do) or changes_something(step):
                break
            is_known = missing.isdisjoint(step.operands)
            if is_known and self._costs.factors(step):
                steps.append(Do(step.site, Value(), _ASK, step.operands[:1]))
            if is_known and self._costs.of(step) < _HEAVY:
                steps.append(step)
            else:
                missing.add(step.result)
        while steps and steps[-1].what is not _ASK:
            steps.pop()
        return tuple(steps)


def _drops_many(screen: Function, passed: Collection[Value] = ()) -> bool:
    """Whether it may drop a usual candidate, that has passed these tests."""
    steps = makers_in(screen.body).items()
    usual = {
        result: _USUALLY[step.operation.name]
        for result, step in steps
        if step.operation.name in _USUALLY
    }
    return Forecast(screen, screen.body, usual | dict.fromkeys(passed, True)).returned != {TRUE}


def _cuts(
    function: Function, weak: Collection[Value]
) -> Iterator[tuple[list[Do | Loop], int, int]]:
    """From the end backwards: the heavy statements past each cut, and the costs on its two sides."""
    costs = Costs(function)
    statements = list(outside_loops(function.body))
    whole = costs.of_body(function.body)
    for cut in range(len(statements), -1, -1):
        if cut < len(statements) and costs.of(statements[cut]) < _HEAVY:
            continue
        before = statements[:cut]
        if any(map(costs.factors_far, before)):
            continue  # the screen is to ask for those, and not to wait for them
        cost = sum(costs.of(e) // (3 if getattr(e, "result", None) in weak else 1) for e in before)
        yield [each for each in statements[cut:] if costs.of(each) >= _HEAVY], cost, whole - cost


def _most_passing(function: Function, cost: int, spared: int) -> float:
    is_of_tuples = function.types_of(function.parameters) != [INT]
    return 0.8 * spared / (cost + spared + _COST_OF_FINDING_A_TUPLE * is_of_tuples)


def _for_blocks(function: Function) -> Screen | None:
    if len(function.parameters) < 2:
        return None
    screen = _Cutter(function, unknown=function.parameters[-1:]).result
    says = "tuples that differ only in the last number are dropped together, by the others"
    return Screen(screen, says, most_passing=0.7) if _drops_many(screen) else None


def _beginning(
    function: Function, needed: Collection[Value], sieved: Collection[Value]
) -> Screen | None:
    """The longest that costs no more than the rest."""
    costs, makers = Costs(function), makers_in(function.body)
    weak = {test for test in needed if not costs.is_near(makers[test].operands[0])}
    for stops, cost, spared in _cuts(function, weak):
        if cost > spared or spared < _HEAVY:
            continue
        screen = _Cutter(function, stops=stops, weak=weak).result
        asks = any(step.what is _ASK for step in makers_in(screen.body).values())
        asks &= bool(sieved) or any(map(costs.factors_far, stops))
        share = _most_passing(function, cost, spared) * _drops_many(screen)
        reach = f"up to `{stops[0].site.text()}`" if stops else "with quick tests of primality"
        says = f"a first stage runs the function {reach}, and packs the candidates that pass"
        if share or asks:
            return Screen(screen, says, share, not _drops_many(screen, sieved), asks, True)
    return None


def _cheap_tests(function: Function, sieved: Collection[Value]) -> Screen | None:
    """Wherever they stand, as in `pow(2, n, n) == 2 and n % 100 == 1`."""
    costs = Costs(function)
    steps = (each for each in outside_loops(function.body) if isinstance(each, Do))
    costly = [each.result for each in steps if costs.of(each) > 3 * _HEAVY]
    screen = _Cutter(function, unknown=costly).result
    cost = Costs(screen).of_body(screen.body)
    spared = costs.of_body(function.body) - cost
    if spared < 3 * cost or not _drops_many(screen, sieved):
        return None
    says = "a first stage makes the cheap tests, and packs the candidates that pass"
    return Screen(screen, says, _most_passing(function, cost, spared))


def screen_of(
    function: Function, needed: Collection[Value], sieved: Collection[Value]
) -> Screen | None:
    """`needed` has the tests of primality that must hold, and `sieved` those of them that are sieved."""
    if for_blocks := _for_blocks(function):
        return for_blocks
    beginning = _beginning(function, needed, sieved)
    if beginning and beginning.asks_ahead:
        return beginning
    return _cheap_tests(function, sieved) or beginning
