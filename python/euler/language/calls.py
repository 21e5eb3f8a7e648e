"""Calls. The user's functions are copied to where they are called, so each copy gets the types and
the constants of its own arguments."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ..front.identity import display_name, library_name, users_function
from ..front.refusal import Refusal, function_advice
from ..front.source import FunctionNode
from . import comprehensions, methods, statements
from .code import Merge, Value
from .library import CONSUMERS, FUNCTIONS, Spread
from .static_types import Tuple, is_mutable
from .streams import Stream, stream_of
from .variables import Closure, Frame, Scope, Static, assigned_names, times_read

if TYPE_CHECKING:
    from .translator import Translator
    from .variables import Thing


def is_int_call(t: Translator, node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Name(name)) if t.scope.owner_of(name) is None:
            return t.scope.source.look_up(name) is int
    return False


def translate(t: Translator, node: ast.Call) -> Thing:
    receiver: Value | None = None
    if not isinstance(node.func, ast.Attribute) or _is_static(t, node.func.value):
        function = t.expression(node.func)
    else:
        function = receiver = t.value(node.func.value)

    name = library_name(function.object) if isinstance(function, Static) else None
    arguments = [each for argument in node.args for each in _arguments(t, argument, name, node)]
    if any(keyword.arg is None for keyword in node.keywords):
        raise Refusal("** in a call is not supported; name the arguments")
    keywords = {str(keyword.arg): t.expression(keyword.value) for keyword in node.keywords}
    with t.within(path=(*t.path, node)):
        if receiver and isinstance(node.func, ast.Attribute):
            rule = methods.find(receiver, node.func.attr)
            return _follow(t, rule, node.func.attr, [receiver, *arguments], keywords)
        return apply(t, function, arguments, keywords)


def _is_static(t: Translator, node: ast.expr) -> bool:
    """Whether it is a module or the like, and no value with methods."""
    match node:
        case ast.Attribute(base):
            return _is_static(t, base) and isinstance(t.expression(node), Static)
        case ast.Name(name):
            owner = t.scope.owner_of(name)
            thing = owner.bindings[name] if owner else t.outside(t.scope.source.look_up(name))
            return isinstance(thing, Static)
    return False


def _arguments(t: Translator, node: ast.expr, callee: str | None, call: ast.Call) -> list[Thing]:
    if isinstance(node, ast.Starred):
        thing = t.expression(node.value)
        if isinstance(thing, Value) and isinstance(thing.type, Tuple):
            return list(thing.named().split())
        if callee in ("math.gcd", "math.lcm", "sympy.igcd", "sympy.ilcm"):
            return [Spread(stream_of(t, thing).run)]
        raise Refusal("* in a call takes a tuple of known length; pass the list itself")
    # sum([... for ...]) need not keep its list, and so has no limit on its length.
    is_used_up = callee in CONSUMERS and len(call.args) == 1 and not call.keywords
    if isinstance(node, ast.ListComp) and is_used_up and t.folded(node) is None:
        with t.at(node):
            return [comprehensions.stream_for(t, node)]
    return [t.expression(node)]


def apply(t: Translator, function: Thing, args: list[Thing], keywords: dict[str, Thing]) -> Thing:
    if isinstance(function, Closure):
        return _inline(t, function, args, keywords)
    if not isinstance(function, Static):
        raise Refusal("this is a value, and cannot be called; a product is written with *")
    name = library_name(function.object)
    if name in FUNCTIONS:
        t.facts.append(name)
        return _follow(t, FUNCTIONS[name], name.partition(".")[2], args, keywords)
    own = users_function(function.object)
    if own is None:
        raise Refusal(function_advice(name or display_name(function.object)))
    source = t.knowledge.source_of(own)
    positional = parameter_names(source.node)[: own.__code__.co_argcount]
    defaults = dict(zip(reversed(positional), reversed(own.__defaults__ or ()), strict=False))
    defaults |= own.__kwdefaults__ or {}
    things = {name: t.outside(default) for name, default in defaults.items()}
    return _inline(t, Closure(source.node, source, None, things), args, keywords)


def _follow(
    t: Translator,
    rule: Callable[..., Any],
    name: str,
    args: list[Thing],
    keywords: dict[str, Thing],
) -> Thing:
    try:
        inspect.signature(rule).bind(t, *args, **keywords)
    except TypeError as error:
        raise Refusal(f"{name} is not supported with these arguments: {error}") from None
    thing: Thing = rule(t, *args, **keywords)
    return thing


def parameter_names(node: FunctionNode) -> list[str]:
    return [each.arg for each in node.args.posonlyargs + node.args.args + node.args.kwonlyargs]


def closure_of(t: Translator, node: FunctionNode) -> Closure:
    arguments = node.args
    positional = reversed(arguments.posonlyargs + arguments.args)
    pairs: list[tuple[ast.arg, ast.expr | None]] = [
        *zip(positional, reversed(arguments.defaults), strict=False),
        *zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True),
    ]
    defaults = {parameter.arg: t.expression(default) for parameter, default in pairs if default}
    for name, default in defaults.items():
        if isinstance(default, Stream) or (isinstance(default, Value) and default.constant is ...):
            raise Refusal("the default of an inner function's parameter must be a constant")
        if isinstance(default, Value):
            defaults[name] = default.named()  # all calls share it
    return Closure(node, t.scope.source, t.scope, defaults)


def _bind(
    t: Translator, closure: Closure, args: list[Thing], keywords: dict[str, Thing]
) -> dict[str, Thing]:
    arguments = closure.node.args
    if arguments.kwarg:
        raise Refusal("a function with ** among its parameters is not supported; name them")
    Parameter = inspect.Parameter
    groups = [
        (arguments.posonlyargs, Parameter.POSITIONAL_ONLY),
        (arguments.args, Parameter.POSITIONAL_OR_KEYWORD),
        ([arguments.vararg] if arguments.vararg else [], Parameter.VAR_POSITIONAL),
        (arguments.kwonlyargs, Parameter.KEYWORD_ONLY),
    ]
    parameters = [
        Parameter(each.arg, kind, default=closure.defaults.get(each.arg, Parameter.empty))
        for group, kind in groups
        for each in group
    ]
    try:
        bound = inspect.Signature(parameters).bind(*args, **keywords)
    except TypeError as error:
        name = getattr(closure.node, "name", "the lambda")
        raise Refusal(
            f"{name} cannot take {len(args) + len(keywords)} arguments: {error}"
        ) from None
    bound.apply_defaults()
    return {
        name: t.code.pack(list(map(t.as_value, thing))) if isinstance(thing, tuple) else thing
        for name, thing in bound.arguments.items()
    }


def _inline(
    t: Translator, closure: Closure, args: list[Thing], keywords: dict[str, Thing]
) -> Value:
    node = closure.node
    if node in t.path:
        raise Refusal(
            f"{getattr(node, 'name', 'the lambda')} calls itself, and a GPU's threads have no stack "
            "to grow; write it as a loop"
        )
    arguments = _bind(t, closure, args, keywords)
    assigned = assigned_names(node)
    result = Merge(t.code)
    with t.code.region() as end, t.within(path=(*t.path, node), snapshots=frozenset()):
        frame = Frame(node, result, end)
        scope = Scope(closure.source, frame, closure.enclosing, {})
        for name in dict.fromkeys([*arguments, *assigned]):
            thing = arguments.get(name)
            if isinstance(thing, Stream) and times_read(node, name) > 1:
                t.as_value(thing)  # which refuses it
            # A parameter that is never assigned is just another name for its argument.
            is_new_list = isinstance(thing, Value) and thing.fresh and is_mutable(thing.type)
            if thing is not None and name not in assigned and not is_new_list:
                scope.bindings[name] = thing.named() if isinstance(thing, Value) else thing
                continue
            scope.bindings[name] = variable = t.variable(name)
            frame.variables.append(variable)
            if thing is not None:
                variable.assign(t.as_value(thing))
        with t.within(scope=scope):
            if isinstance(node, ast.Lambda):
                with t.at(node.body):
                    statements.give_back(t, t.value(node.body))
            elif t.block(node.body):
                with t.at(node):
                    statements.give_back(t, t.constant(None))
    return result.value()
