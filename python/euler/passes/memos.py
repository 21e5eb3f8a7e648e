"""What does not depend on a tuple's last number is computed once for all the tuples that share the
others. A thread keeps the latest such value, and those numbers; see Memo in runtime/tuned.hpp."""

from dataclasses import replace

from ..ir.nodes import (
    Block,
    Body,
    Do,
    Function,
    If,
    Jump,
    Label,
    Loop,
    Statement,
    Value,
    made_by,
    read_by,
    readers_in,
    rewritten,
    statements_in,
    substituted,
)
from ..ir.operation import Operation
from ..ir.types import BOOL, INTEGERS, NONE, Scalar, Type, Walk, all_within, form_of, is_mutable
from .analysis.costs import Costs

_MOST_MEMOS = 4
_LEAST_COST = 60


def _wrapped(function: Function, statement: Statement, value: Value, index: int) -> Block:
    """The interpreter remembers nothing."""
    site, label, known = statement.site, Label(), function.parameters[:-1]
    names = [f"n{i}" for i in range(len(known))]
    fields, memo = ", ".join(f"{{{each}}}" for each in names), f"run.memo<{index}>()"
    type_ = function.type_of(value)

    def step(name: str, takes: list[str], gives: Type, cpp: str, *operands: Value) -> Do:
        what = Operation(name, " ".join(takes), gives, cpp, lambda *_: None, can_raise=False)
        return Do(site, Value(), replace(what, has_effect=gives is NONE), operands)

    asked = step("is_remembered", names, BOOL, f"{memo}.is_for({fields})", *known)
    asked = replace(asked, what=replace(asked.operation, meaning=lambda *_: False))
    as_type = "static_cast<bool>({})" if type_ is BOOL else "{}"
    recalled = step("recall", [], type_, as_type.format(f"{memo}.value()"))
    fresh = Value(value.name)
    kept = step("remember", ["v", *names], NONE, f"{memo}.set({{v}}, {fields})", fresh, *known)
    if isinstance(statement, Block | Loop):
        parameters = tuple(fresh if each is value else each for each in statement.parameters)
        statement = replace(statement, parameters=parameters)
    elif isinstance(statement, Do):
        statement = replace(statement, result=fresh)
    shortcut = If(site, asked.result, True, (recalled, Jump(site, label, (recalled.result,))))
    computed = substituted((statement,), {value: fresh})
    return Block(
        site, label, (value,), (asked, shortcut, *computed, kept, Jump(site, label, (fresh,)))
    )


def run(function: Function) -> Function:
    if len(function.parameters) < 2:
        return function
    costs, readers = Costs(function), readers_in(function.body)
    varying = {function.parameters[-1]}
    chosen: dict[Statement, Value] = {}

    def may_change(value: Value) -> bool:
        type_ = function.type_of(value)
        if isinstance(type_, Walk):
            return len(readers.get(value, ())) > 1
        return any(e.operation.adds for e in readers.get(value, ()) if isinstance(e, Do)) or any(
            is_mutable(each) and not form_of(each) for each in all_within(type_)
        )

    def only_result(statement: Statement, inner: list[Statement]) -> Value | None:
        """If it is a number, and nothing leaves the statement in any other way."""
        labels = {each.label for each in inner if isinstance(each, Block | Loop)}
        results = [each for each in made_by(statement) if {*readers.get(each, ())} - {*inner}]
        if len(results) != 1 or any(isinstance(e, Jump) and e.label not in labels for e in inner):
            return None
        type_ = function.type_of(results[0])
        is_number = isinstance(type_, Scalar) and (type_ is BOOL or type_ in INTEGERS)
        return results[0] if is_number else None

    def visit(body: Body) -> None:
        for statement in body:
            inner = list(statements_in((statement,)))
            made = {value for each in inner for value in made_by(each)}
            given = {value for each in inner for value in read_by(each)} - made
            if any(each in varying or may_change(each) for each in given):
                visit(statement.body if isinstance(statement, If | Block) else ())
                varying.update(made_by(statement))
            elif costs.of(statement) >= _LEAST_COST and (value := only_result(statement, inner)):
                chosen[statement] = value
            elif isinstance(statement, If | Block):
                visit(statement.body)

    visit(function.body)
    indices = {each: i for i, each in enumerate(sorted(chosen, key=costs.of)[-_MOST_MEMOS:])}

    def rule(statement: Statement) -> list[Statement]:
        if statement not in indices:
            return [statement]
        return [_wrapped(function, statement, chosen[statement], indices[statement])]

    return replace(function, body=rewritten(function.body, rule))
