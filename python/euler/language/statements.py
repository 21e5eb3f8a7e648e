"""Statements. Each rule returns whether the next statement can be reached."""

from __future__ import annotations

import ast
import importlib
from dataclasses import replace
from typing import TYPE_CHECKING

from ..front.refusal import Refusal, syntax_advice
from . import calls, expressions, methods, operators
from .code import Label, Value
from .order import ignores_order
from .static_types import Scalar, Tuple, is_mutable
from .streams import ANY_ORDER, IN_ORDER, Stream, collect, stream_of
from .variables import Closure, Scope, Static, Variable, assigned_names
from .watching import Mark

if TYPE_CHECKING:
    from .translator import Translator
    from .variables import Thing


def translate(t: Translator, node: ast.stmt) -> bool:
    frame = t.scope.frame
    match node:
        case ast.Pass() | ast.Expr(ast.Constant()) | ast.AnnAssign(value=None):
            pass
        case ast.Expr(value):
            t.expression(value)
        case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
            assign(t, target, t.expression(value))
        case ast.Assign(targets, value):
            shared = t.code.copy(t.value(value)).named()
            for target in targets:
                assign(t, target, shared)
        case ast.AugAssign():
            _update(t, node)
        case ast.If():
            return _branch(t, node)
        case ast.While():
            return _while(t, node)
        case ast.For():
            return _for(t, node)
        case ast.Break() | ast.Continue():
            t.code.emit(frame.loops[-1][isinstance(node, ast.Break)].jump())
            return False
        case ast.Return(value):
            give_back(t, t.value(value) if value else t.constant(None))
            return False
        case ast.Assert(test):
            t.code.emit(f"expect({t.condition(test)});")
        case ast.Raise():
            t.code.emit("give_up();")
            return False
        case ast.FunctionDef(name, decorator_list=[]):
            _define(t, name, calls.closure_of(t, node))
        case ast.FunctionDef():
            raise Refusal("an inner function cannot have a decorator; define it outside")
        case ast.Import() | ast.ImportFrom(level=0):
            _import(t, node)
        case _:
            raise Refusal(syntax_advice(node))
    return True


def give_back(t: Translator, value: Value) -> None:
    frame = t.scope.frame
    # A list that only this call has a name for goes to the caller as a new one.
    if value.home and value.home[0] in frame.variables and not value.home[0].slot.is_shared:
        value = replace(value, fresh=True)
    frame.result.set(value)
    t.code.emit(frame.end.jump())


def variable_named(t: Translator, name: str) -> Variable:
    owner = t.scope.owner_of(name)
    binding = owner and owner.bindings[name]
    if not isinstance(binding, Variable):
        raise Refusal(f"{name} stands for a function or a module, and cannot also hold a value")
    return binding


def _define(t: Translator, name: str, thing: Thing) -> None:
    node = t.scope.frame.node
    if assigned_names(node)[name] > 1 or name in calls.parameter_names(node):
        raise Refusal(f"{name} stands for a function or a module, and cannot be assigned again")
    t.scope.bindings[name] = thing


def _import(t: Translator, node: ast.Import | ast.ImportFrom) -> None:
    try:
        for alias in node.names:
            if isinstance(node, ast.ImportFrom):
                module = Static(importlib.import_module(node.module or ""))
                _define(t, alias.asname or alias.name, expressions.member(t, module, alias.name))
            else:
                top = alias.name.partition(".")[0]
                importlib.import_module(alias.name)
                module = Static(importlib.import_module(alias.name if alias.asname else top))
                _define(t, alias.asname or top, module)
    except ImportError as error:
        raise Refusal(str(error)) from None


def assign(t: Translator, target: ast.expr, thing: Thing, into: Scope | None = None) -> None:
    """`into` is the scope of a comprehension, whose names need no variables."""
    match target:
        case ast.Name(name) if isinstance(thing, Static | Closure):
            _define(t, name, thing)
        case ast.Name(name) if into:
            into.bindings[name] = t.as_value(thing).named()
        case ast.Name(name):
            variable_named(t, name).assign(t.as_value(thing))
        case ast.Tuple(targets) | ast.List(targets):
            for inner, part in zip(targets, _unpack(t, thing, targets), strict=True):
                assign(t, inner.value if isinstance(inner, ast.Starred) else inner, part, into)
        case ast.Subscript(base, index) if not isinstance(index, ast.Slice):
            item = t.as_value(thing)
            methods.set_item(t, t.value(base), t.value(index), item)
        case ast.Subscript():
            raise Refusal("a slice cannot be assigned to; build the new list with +")
        case _:
            raise Refusal("only local names, and the items of local lists, can be assigned to")


def _unpack(t: Translator, thing: Thing, targets: list[ast.expr]) -> list[Value]:
    """Copies, since a target may be the very name that is unpacked."""
    stars = [i for i, target in enumerate(targets) if isinstance(target, ast.Starred)]
    if isinstance(thing, Value) and isinstance(thing.type, Tuple) and not stars:
        if len(thing.type.items) != len(targets):
            raise Refusal(f"{len(thing.type.items)} values cannot go to {len(targets)} names")
        return list(thing.parts or t.code.copy(thing).split())
    stream = stream_of(t, thing)
    items = collect(t, replace(stream, run=lambda body, _: stream.run(body, IN_ORDER)), "list")
    t.code.emit(f"expect({items.code}.size() {'+ 1 >=' if stars else '=='} {len(targets)});")
    star = stars[0] if stars else len(targets)

    def part(i: int) -> Value:
        if i != star:
            return expressions.item_at(t, items, t.constant(i if i < star else i - len(targets)))
        bounds = star, star + 1 - len(targets) or None, None
        return expressions.part_of(t, items, list(map(t.constant, bounds)))

    return list(map(part, range(len(targets))))


def _update(t: Translator, node: ast.AugAssign) -> None:
    match node.target:
        case ast.Name(name):
            variable = variable_named(t, name)
            old = variable.read()
            if is_mutable(old.type):
                methods.update_in_place(t, node.op, old, t.expression(node.value))
            else:
                if any(isinstance(inner, ast.NamedExpr) for inner in ast.walk(node.value)):
                    old = t.code.copy(old)
                variable.assign(operators.binary(t, node.op, old, t.value(node.value)))
            t.mark(node, Mark.COMPUTED if isinstance(old.type, Scalar) else Mark.STORED)
        case ast.Subscript(base, index) if not isinstance(index, ast.Slice):
            items, place = t.value(base), t.value(index)
            old = expressions.item_at(t, items, place)
            if is_mutable(old.type):
                raise Refusal("a list within a list cannot be changed")
            methods.set_item(
                t, items, place, operators.binary(t, node.op, old, t.value(node.value))
            )
        case _:
            raise Refusal("only local names, and the items of local lists, can be updated")


def _branch(t: Translator, node: ast.If) -> bool:
    if isinstance(node.test, ast.Name) and t.scope.owner_of(node.test.id) is None:
        # As in `if VERBOSE: print(...)`, the other branch need not be in the language.
        return t.block(node.body if t.value(node.test).constant else node.orelse)

    variables = t.scope.frame.variables

    def slots_in_use() -> list[int]:
        return [variable.current for variable in variables]

    def use(slots: list[int]) -> None:
        for variable, slot in zip(variables, slots, strict=True):
            variable.current = slot

    test = t.condition(node.test)
    before = slots_in_use()
    with t.code.block(f"if ({test})"):
        body_goes_on = t.block(node.body)
    after_body = slots_in_use()
    use(before)
    with t.code.block("else"):
        otherwise_goes_on = t.block(node.orelse)
    if not otherwise_goes_on or (body_goes_on and slots_in_use() == before):
        use(after_body)
    return body_goes_on or otherwise_goes_on


def _turn(t: Translator, body: list[ast.stmt], broken: Label) -> None:
    with t.code.region() as next_turn:
        t.scope.frame.loops.append((next_turn, broken))
        t.block(body)
        t.scope.frame.loops.pop()


def _while(t: Translator, node: ast.While) -> bool:
    with t.code.region() as broken:
        with t.code.region() as finished, t.code.block("while (true)"):
            t.code.emit("run.poll();")
            if not (isinstance(node.test, ast.Constant) and node.test.value):
                t.code.emit(f"if (!{t.condition(node.test)}) {finished.jump()}")
            _turn(t, node.body, broken)
        goes_on = finished.is_used and t.block(node.orelse)
    return goes_on or broken.is_used


def _for(t: Translator, node: ast.For) -> bool:
    with t.within(snapshots=frozenset(assigned_names(node))):
        stream: Stream = stream_of(t, t.expression(node.iter))

    def holds_a_number(name: str) -> bool:
        return isinstance(variable_named(t, name).slot.type, Scalar)

    order = ANY_ORDER if ignores_order(node, t.scope.frame.node, holds_a_number) else IN_ORDER
    with t.code.region() as broken:

        def turn(item: Value) -> None:
            assign(t, node.target, item)
            _turn(t, node.body, broken)

        stream.run(turn, order)
        goes_on = not stream.is_endless and t.block(node.orelse)
    return goes_on or broken.is_used
