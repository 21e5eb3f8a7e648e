"""A number whose primes are only counted, and compared with a high count, is seldom factored.

In `primeomega(x) == 18`, any x that is shown to have fewer than 18 primes may as well be 1, which
has none; see common/few_primes.hpp. So no later pass may give that number another reader.
"""

from dataclasses import replace

from ...ir.inference import retyped
from ...ir.nodes import (
    Body,
    Constant,
    Do,
    Function,
    Jump,
    Loop,
    Statement,
    Value,
    makers_in,
    readers_in,
    rewritten,
    statements_in,
)
from ...ir.operations import factors
from ...ir.operations.guards import SEE
from ...ir.types import Dict, form_of
from ..analysis.nearness import is_near
from .products import is_integer
from .saturation import COMPARISONS

_FEWEST_WANTED = 8  # numbers of 64 bits often have as many


class _Counts:
    def __init__(self, function: Function) -> None:
        self._function, self._makers = function, makers_in(function.body)
        self._readers = readers_in(function.body)

    def _reader(self, value: Value) -> Statement | None:
        """If there is just one, apart from the trace."""
        readers = self._readers.get(value, ())
        others = [each for each in readers if not (isinstance(each, Do) and each.what is SEE)]
        return others[0] if len(others) == 1 else None

    def _passed_to(self, name: str, value: Value | None) -> Value | None:
        reader = self._reader(value) if value else None
        return reader.result if isinstance(reader, Do) and reader.operation.name == name else None

    def _sum_of(self, walk: Value | None) -> Value | None:
        match self._reader(walk) if walk else None:
            case Loop(
                label=label,
                parameters=(total,),
                starts=(Constant(value=0),),
                item=item,
                body=(Do() as add, Jump() as jump),
            ) if (add.operation.name, {*add.operands}) == ("add", {total, item}):
                if (jump.label, jump.arguments) == (label, (add.result,)):
                    self._readers[total] = [each for each in self._readers[total] if each != add]
                    return total
        return None

    def _count(self, step: Do) -> tuple[Value | None, bool]:
        """The count of primes that is all that this step gives, and whether it has the repeats."""
        name, made = step.operation.name, step.result
        if name in ("primenu", "primeomega"):
            return made, name == "primeomega"
        type_ = self._function.type_of(made)
        if name not in ("factorint", "primefactors"):
            return None, False
        if isinstance(type_, Dict) and (exponents := self._passed_to("values", made)):
            return self._sum_of(self._passed_to("iter", exponents)), True
        return self._passed_to("len", made), form_of(type_) == "RepeatedPrimes"

    def _at_hand(self, wanted: Value, step: Do) -> tuple[Body, Value] | None:
        """The steps that make it ahead of this one, if it is not made before."""
        order = [each for each in statements_in(self._function.body) if isinstance(each, Do)]
        maker = self._makers.get(wanted)
        if maker is None:
            return ((), wanted) if isinstance(wanted, Constant) else None
        if order.index(maker) < order.index(step):
            return (), wanted
        if maker.operation.name != "given" or maker.operands[0] not in self._function.parameters:
            return None
        return (copy := replace(maker, result=Value()),), copy.result

    def rewritten(self, step: Statement) -> list[Statement]:
        if not isinstance(step, Do):
            return [step]
        count, with_repeats = self._count(step)
        test = self._reader(count) if count else None
        if not (isinstance(test, Do) and test.operation.name in COMPARISONS):
            return [step]
        number, wanted = step.operands[0], test.operands[test.operands[0] is count]
        found = self._at_hand(wanted, step)
        if (
            not (found and all(is_integer(self._function, each) for each in (number, wanted)))
            or self._function.bounds_of(wanted).high < _FEWEST_WANTED
            or is_near(self._function, self._makers, number)  # a sieve is quicker
        ):
            return [step]
        operation = factors.unless_fewer_primes(with_repeats)
        stand_in = Do(step.site, Value(), operation, (number, found[1]))
        return [*found[0], stand_in, replace(step, operands=(stand_in.result, *step.operands[1:]))]


def run(function: Function) -> Function:
    body = rewritten(function.body, _Counts(function).rewritten)
    steps = makers_in(body)
    return function if len(steps) == len(makers_in(function.body)) else retyped(function, body)
