"""Statements, apart from assignments."""

import ast
import importlib

from ..ir.nodes import Label, Value
from ..ir.refusal import Refusal
from .assignments import assign, define
from .calls import closure_of, give_back
from .expressions import member
from .reader import Reader, rule_for
from .things import Static


@rule_for(ast.Pass, ast.Expr)
def _for_its_effect(r: Reader, node: ast.Pass | ast.Expr) -> None:
    if isinstance(node, ast.Expr) and not isinstance(node.value, ast.Constant):
        r.expression(node.value)


@rule_for(ast.If)
def _if(r: Reader, node: ast.If) -> None:
    with r.block() as done:
        with r.block() as otherwise:
            r.branch(node.test, otherwise, when=False)
            r.statements(node.body)
            r.jump(done)
        r.statements(node.orelse)


def _turn(r: Reader, body: list[ast.stmt], broken: Label) -> None:
    with r.block() as next_turn:
        r.scope.frame.loops.append((next_turn, broken))
        r.statements(body)
        r.scope.frame.loops.pop()


@rule_for(ast.While)
def _while(r: Reader, node: ast.While) -> None:
    with r.block() as broken:
        with r.block() as finished, r.loop():
            r.branch(node.test, finished, when=False)
            _turn(r, node.body, broken)
        r.statements(node.orelse)


@rule_for(ast.For)
def _for(r: Reader, node: ast.For) -> None:
    stream = r.items_at(node.iter)
    with r.block() as broken:

        def turn(item: Value) -> None:
            assign(r, node.target, item)
            _turn(r, node.body, broken)

        stream.run(turn)
        r.statements(node.orelse)


@rule_for(ast.Break, ast.Continue)
def _leave_turn(r: Reader, node: ast.Break | ast.Continue) -> None:
    r.jump(r.scope.frame.loops[-1][isinstance(node, ast.Break)])


@rule_for(ast.Return)
def _return(r: Reader, node: ast.Return) -> None:
    give_back(r, r.value(node.value) if node.value else r.constant(None))


@rule_for(ast.Assert)
def _assert(r: Reader, node: ast.Assert) -> None:
    if __debug__:
        with r.block() as holds:
            r.branch(node.test, holds, when=True)
            r.give_up("raises AssertionError")


@rule_for(ast.Raise)
def _raise(r: Reader, _: ast.Raise) -> None:
    r.give_up("raises")


@rule_for(ast.FunctionDef)
def _def(r: Reader, node: ast.FunctionDef) -> None:
    if node.decorator_list:
        raise Refusal("an inner function cannot have a decorator; define it outside")
    define(r, node.name, closure_of(r, node))


def _module(name: str) -> Static:
    try:
        return Static(importlib.import_module(name))
    except ImportError as error:
        raise Refusal(str(error)) from None


@rule_for(ast.Import)
def _import(r: Reader, node: ast.Import) -> None:
    for alias in node.names:
        module, top = _module(alias.name), alias.name.partition(".")[0]
        define(r, alias.asname or top, module if alias.asname else _module(top))


@rule_for(ast.ImportFrom)
def _import_from(r: Reader, node: ast.ImportFrom) -> None:
    if node.level:
        raise Refusal("a relative import is not supported here; move it outside the function")
    for alias in node.names:
        target = ast.Name(alias.asname or alias.name)
        assign(r, target, member(r, _module(node.module or ""), alias.name))
