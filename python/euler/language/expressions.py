"""Expressions, apart from operators and calls."""

from __future__ import annotations

import ast
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..front.refusal import Refusal, syntax_advice
from . import calls, comprehensions, operators, statements, strings
from .code import Merge, Value
from .static_types import (
    BOOL,
    Dict,
    Scalar,
    Sequence,
    Tuple,
    cpp,
    is_mutable,
    kind_of,
    require_comparable,
    storable,
)
from .streams import Collector, stream_of
from .variables import Static, Variable, own_nodes

if TYPE_CHECKING:
    from .translator import Translator
    from .variables import Thing


def translate(t: Translator, node: ast.expr) -> Thing:
    match node:
        case ast.Constant(constant):
            return t.constant(constant)
        case ast.Name(name):
            return _read(t, name)
        case ast.Attribute(base, name):
            return member(t, t.expression(base), name)
        case ast.UnaryOp(ast.Not()):
            return t.code.let(BOOL, t.condition(node))
        case ast.UnaryOp(operator, operand):
            return operators.unary(t, operator, t.value(operand))
        case ast.BinOp():
            return operators.binary_expression(t, node)
        case ast.Compare():
            return operators.comparison(t, node)
        case ast.BoolOp():
            return _and_or(t, node)
        case ast.IfExp(test, body, otherwise):
            result = Merge(t.code)
            with t.code.block(f"if ({t.condition(test)})"):
                result.set(t.value(body))
            with t.code.block("else"):
                result.set(t.value(otherwise))
            return result.value()
        case ast.NamedExpr(ast.Name(name) as target, operand):
            value = t.code.copy(t.value(operand)).named()
            statements.assign(t, target, value)
            t.changed.append(statements.variable_named(t, name))
            return value
        case ast.Call():
            return calls.translate(t, node)
        case ast.Lambda():
            return calls.closure_of(t, node)
        case ast.Subscript(base, ast.Slice(start, stop, step)):
            whole = t.value(base)
            bounds = [t.value(each) if each else t.constant(None) for each in (start, stop, step)]
            return part_of(t, whole, bounds)
        case ast.Subscript(base, index):
            return item_at(t, t.value(base), t.value(index))
        case ast.Tuple(items) if not any(isinstance(item, ast.Starred) for item in items):
            return t.code.pack([t.value(item) for item in items])
        case ast.Tuple(items) | ast.List(items) | ast.Set(items):
            return _display(t, type(node).__name__.lower(), items)
        case ast.GeneratorExp() | ast.ListComp() | ast.SetComp():
            return comprehensions.translate(t, node)
        case ast.JoinedStr():
            return strings.formatted_string(t, node)
    raise Refusal(syntax_advice(node))


def _read(t: Translator, name: str) -> Thing:
    owner = t.scope.owner_of(name)
    if owner is None:
        return t.outside(t.scope.source.look_up(name))
    binding = owner.bindings[name]
    if binding is None:
        raise Refusal(f"{name} is used before it has a value")
    if not isinstance(binding, Variable):
        return binding
    value = binding.read()
    # A list is read in place, unless the name may get another while this one is still in use.
    may_change = not isinstance(value.type, Scalar) and (
        name in t.snapshots
        or any(
            isinstance(node, ast.NamedExpr) and node.target.id == name
            for node in own_nodes(owner.frame.node)
        )
    )
    return replace(t.code.copy(value), home=value.home) if may_change else value


def member(t: Translator, base: Thing, name: str) -> Thing:
    if not isinstance(base, Static):
        raise Refusal(f"the attribute {name!r} is not supported; only methods can be called")
    if not hasattr(base.object, name):
        owner = getattr(base.object, "__name__", type(base.object).__name__)
        raise Refusal(f"{owner} has no attribute {name!r}")
    return t.outside(getattr(base.object, name))


def _and_or(t: Translator, node: ast.BoolOp) -> Value:
    """The operand that settles it, as in Python."""
    result = Merge(t.code)
    negation = "!" if isinstance(node.op, ast.And) else ""
    with t.code.region() as settled:
        for operand in node.values[:-1]:
            value = t.value(operand, traced=True)
            with t.code.block(f"if ({negation}{t.truth(value)})"):
                result.set(value)
                t.code.emit(settled.jump())
        result.set(t.value(node.values[-1]))
    return result.value()


def _display(t: Translator, kind: str, items: list[ast.expr]) -> Value:
    collector = Collector(t, kind)
    for item in items:
        if isinstance(item, ast.Starred):
            collector.add_all(stream_of(t, t.expression(item.value)))
        else:
            collector.add(t.value(item))
    return collector.value()


def item_at(t: Translator, whole: Value, index: Value) -> Value:
    if isinstance(whole.type, Dict) and whole.type.view == "dict":
        require_comparable(whole.type.keys.item, index.type)
        return t.code.let(whole.type.values.item, f"look_up({whole.code}, {index.code})", False)
    if isinstance(whole.type, Tuple) and isinstance(index.constant, int):
        parts = whole.named().split()
        if -len(parts) <= index.constant < len(parts):
            return parts[index.constant]
    items, type_ = _ordered(t, whole)
    return t.code.let(type_.item, f"{items.code}[place_of({items.code}, {index.number()})]", False)


def _ordered(t: Translator, whole: Value) -> tuple[Value, Sequence]:
    if kind_of(whole.type) == "set" or isinstance(whole.type, Dict):
        raise Refusal(f"a {kind_of(whole.type)} has no indices; write sorted(...) around it")
    return t.code.sequence(whole)


def part_of(t: Translator, whole: Value, bounds: list[Value]) -> Value:
    for bound in bounds:
        bound.number()
    known: list[Any] = [bound.constant for bound in bounds]
    if isinstance(whole.type, Tuple) and ... not in known and known[2] != 0:
        return t.code.pack(list(whole.named().split()[slice(*known)]))
    items, type_ = _ordered(t, whole)
    if type_.kind == "range":
        raise Refusal("a range cannot be sliced here; write the range that you mean")
    held = t.code.name()
    t.code.emit(f"const auto& {held} = {items.code};")  # a literal has to outlive its slice
    arguments = ", ".join([held, *(f"mixed({bound.code})" for bound in bounds)])
    part = t.code.let(replace(type_, form=f"Part<{cpp(type_)}>"), f"part_of({arguments})")
    may_change = is_mutable(type_) and type_.form is None
    return t.code.convert(part, storable(part.type)) if may_change else part
