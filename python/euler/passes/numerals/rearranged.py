"""A numeral that is reversed, joined to another, listed or sorted gets a form in place of memory.

One such form makes the next possible, as in ''.join(sorted(s))[::-1]. So the rules are applied until
none fits.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

from ...ir.inference import retyped
from ...ir.nodes import FALSE, TRUE, Do, Function, Statement, Value, makers_in
from ...ir.operations import numerals
from ...ir.operations.containers import COPY, REVERSE, SORT
from ...ir.operations.guards import SEE
from ...ir.operations.numerals import JOINED, MIRRORED, SORTED, is_of_digits, viewed_as
from ...ir.operations.texts import AS_TEXT
from ...ir.types import Sequence, form_of, kind_of
from .collecting import bodies_of, collectings, with_replacements
from .steps import constant_in, is_reversal, with_steps_replaced

_Replacements = dict[Statement, list[Statement]]


def _single_steps(function: Function) -> Function:
    def rule(step: Do) -> list[Statement] | None:
        name, types = step.operation.name, function.types_of(step.operands)
        if not (types and is_of_digits(types[0])):
            return None
        if step.what in (AS_TEXT, COPY) or name in ("to_list", "to_tuple"):
            return [replace(step, what=viewed_as(kind_of(function.type_of(step.result))))]
        if is_reversal(step):
            return [replace(step, what=MIRRORED, operands=step.operands[:1])]
        if name == "concatenate" and is_of_digits(types[1]):
            return [replace(step, what=JOINED)]
        return None

    return with_steps_replaced(function, rule)


def _loops(function: Function) -> Function:
    replacements: _Replacements = {}
    for each in collectings(function, "list"):
        site = each.making.site
        mirrored = Do(site, Value(), MIRRORED, (each.digits,))
        items = mirrored.result if each.is_backwards else each.digits
        view = Do(site, each.making.result, viewed_as("list"), (items,))
        replacements[each.making] = [mirrored, view] if each.is_backwards else [view]
        replacements[each.filling] = []
    return with_replacements(function, replacements)


def _first_changes(function: Function) -> Iterator[tuple[Do, list[Do], Do]]:
    """Each list of digits that is changed as soon as it is made, and the steps that trace it in
    between."""
    for body in bodies_of(function):
        for place, making in enumerate(body):
            if isinstance(making, Do) and making.what is viewed_as("list"):
                seeing: list[Do] = []
                for step in body[place + 1 :]:
                    if not (isinstance(step, Do) and step.operands[:1] == (making.result,)):
                        break
                    if step.what is not SEE:
                        yield making, seeing, step
                        break
                    seeing.append(step)


def _changes(function: Function, sorts: bool) -> Function:
    replacements: _Replacements = {}
    for making, seeing, step in _first_changes(function):
        if step.what is REVERSE:
            operations = [MIRRORED]
        elif sorts and step.what is SORT and step.operands[1] in (TRUE, FALSE):
            operations = [SORTED, MIRRORED] if step.operands[1] is TRUE else [SORTED]
        else:
            continue
        steps = [replace(making, result=Value())]
        for operation in operations:
            steps.append(Do(step.site, Value(), operation, (steps[-1].result,)))
        last = replace(making, operands=(steps[-1].result,))
        replacements |= {making: [steps[0]], step: [*steps[1:], last]}
        replacements |= {see: [replace(see, operands=(steps[0].result,))] for see in seeing}
    return with_replacements(function, replacements)


def _comparisons_with_constants(function: Function) -> Function:
    """Sorted digits are compared with the counts of a constant."""
    makers = makers_in(function.body)

    def rule(step: Do) -> list[Statement] | None:
        if step.operation.name not in ("eq", "ne"):
            return None
        for digits, other in (step.operands, step.operands[::-1]):
            type_, items = function.type_of(digits), constant_in(function, makers, other)
            if form_of(type_) == "Sorted" and items and len(items) <= numerals.MOST_SORTED:
                assert isinstance(type_, Sequence)
                if set(map(str, items)) <= set("0123456789") and list(items) == sorted(items):
                    literal = Do(step.site, Value(), numerals.sorted_literal(type_, items), ())
                    return [literal, replace(step, operands=(digits, literal.result))]
        return None

    return with_steps_replaced(function, rule)


def _settled(function: Function, *rules: Callable[[Function], Function]) -> Function:
    while True:
        before = function
        for rule in rules:
            function = retyped(function, rule(function).body)
        if function is before:
            return function


def run(function: Function) -> Function:
    return _settled(function, _single_steps, _loops, lambda it: _changes(it, sorts=False))


def run_with_sorting(function: Function) -> Function:
    rules = _single_steps, _loops, lambda it: _changes(it, sorts=True), _comparisons_with_constants
    sorted_once = retyped(function, _changes(function, sorts=True).body)
    return function if sorted_once is function else _settled(sorted_once, *rules)
