"""`len(factorint(n))`, `sum(factorint(n).values())` and their like only count the primes.

For a number near the candidate, a sieve has that count in a table. A trace still gets the factors.
"""

from dataclasses import dataclass, replace

from ...ir.inference import retyped
from ...ir.nodes import (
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
    substituted,
)
from ...ir.operations import factors
from ...ir.operations.guards import SEE
from ...ir.types import Dict, form_of
from ..analysis.nearness import is_near


@dataclass(frozen=True)
class Count:
    value: Value
    has_repeats: bool
    makers: tuple[Statement, ...]  # that make it of the factors
    readers: tuple[Statement, ...]  # apart from the trace


class Counts:
    def __init__(self, function: Function) -> None:
        self._function, self._readers = function, readers_in(function.body)

    def _untraced_readers(self, value: Value) -> list[Statement]:
        readers = self._readers.get(value, ())
        return [each for each in readers if not (isinstance(each, Do) and each.what is SEE)]

    def _chain(self, value: Value) -> list[Statement]:
        """Its only reader, that one's only reader, and so on."""
        match self._untraced_readers(value):
            case [Do() as step]:
                return [step, *self._chain(step.result)]
            case [Loop() as loop]:
                return [loop]
        return []

    def of(self, step: Do) -> Count | None:
        """If a count of primes is all that is made of this step's result."""
        name, type_ = step.operation.name, self._function.type_of(step.result)
        if name in ("primenu", "primeomega"):
            return Count(
                step.result, name == "primeomega", (), (*self._untraced_readers(step.result),)
            )
        match self._chain(step.result) if name in ("factorint", "primefactors") else ():
            case [Do() as length, *_] if length.operation.name == "len":
                readers = self._untraced_readers(length.result)
                return Count(
                    length.result, form_of(type_) == "RepeatedPrimes", (length,), (*readers,)
                )
            case [
                Do() as view,
                Do() as walk,
                Loop(
                    parameters=(total,),
                    starts=(Constant(value=0),),
                    body=(Do() as add, Jump() as jump),
                ) as loop,
            ] if isinstance(type_, Dict):
                names = [each.operation.name for each in (view, walk, add)]
                adds_item = {*add.operands} == {total, loop.item} and jump.arguments == (
                    add.result,
                )
                is_seen = len(self._readers[view.result]) > 1
                if (
                    names == ["values", "iter", "add"]
                    and adds_item
                    and jump.label is loop.label
                    and not is_seen
                ):
                    readers = [each for each in self._untraced_readers(total) if each is not add]
                    return Count(total, True, (view, walk, loop), (*readers,))
        return None


def run(function: Function) -> Function:
    counts, makers = Counts(function), makers_in(function.body)
    found = {
        step: (count, Value())
        for step in makers.values()
        if (count := counts.of(step))
        and count.makers
        and is_near(function, makers, step.operands[0])
    }
    if not found:
        return function
    needless = {each for count, _ in found.values() for each in count.makers}

    def rule(step: Statement) -> list[Statement]:
        if not (isinstance(step, Do) and step in found):
            return [] if step in needless else [step]
        count, result = found[step]
        counting = factors.counted(
            step.operation,
            count.has_repeats,
            function.type_of(count.value),
            function.bounds_of(count.value),
        )
        return [
            replace(step, result=result, what=counting),
            replace(step, what=factors.only_traced(step.operation)),
        ]

    body = substituted(
        rewritten(function.body, rule), {count.value: new for count, new in found.values()}
    )
    return retyped(function, body)
