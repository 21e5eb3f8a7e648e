"""Functions that use up an iterable."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from ...front.identity import library_name
from ...front.refusal import Refusal
from .. import operators
from ..code import Merge, Value
from ..static_types import BOOL, INT, RANGE, Dict, has_form, require_comparable
from ..streams import ANY_ORDER, IN_ORDER, Collector, Stream, collect, stream_of
from ..variables import Static
from .arithmetic import number
from .registry import rule

if TYPE_CHECKING:
    from ..translator import Translator
    from ..variables import Thing


def _fold(t: Translator, stream: Stream, start: str, operator: str) -> Value:
    result = t.code.declare(INT, start).code
    stream.run(lambda item: t.code.emit(f"{result} {operator} {item.number()};"), ANY_ORDER)
    return t.code.let(INT, result)


@rule("builtins.sum", consumes=True)
def sum_(t: Translator, items: Thing, /, start: Thing | None = None) -> Value:
    stream = stream_of(t, items)
    source = stream.source
    if source and has_form(source.type, "Digits"):
        return t.code.let(INT, f"{number(t, start)} + {source.code}.sum()")
    return _fold(t, stream, number(t, start), "+=")


@rule("math.prod", "sympy.prod", consumes=True)
def prod(t: Translator, items: Thing, /, start: Thing | None = None) -> Value:
    return _fold(t, stream_of(t, items), number(t, start, 1), "*=")


@rule("builtins.len", consumes=True)
def len_(t: Translator, items: Thing, /) -> Value:
    if isinstance(items, Stream):
        if not items.is_eager and items.source is None:
            raise Refusal("a generator has no len; write sum(1 for ...)")
        count = t.code.declare(INT).code
        items.run(lambda _: t.code.emit(f"++{count};"), ANY_ORDER)
        return t.code.let(INT, count)
    value = t.as_value(items)
    if value.type == RANGE:
        return t.code.let(INT, f"{value.code}.length()")
    code = f"{value.code}.keys" if isinstance(value.type, Dict) else t.code.sequence(value)[0].code
    return t.code.let(INT, f"Int({code}.size())")


def _quantifier(name: str, settled_by: bool) -> None:
    @rule(f"builtins.{name}", consumes=True)
    def call(t: Translator, items: Thing, /) -> Value:
        stream = stream_of(t, items)
        found = t.code.declare(BOOL, "false").code
        negation = "" if settled_by else "!"
        with t.code.region() as settled:

            def look(item: Value) -> None:
                with t.code.block(f"if ({negation}{t.truth(item)})"):
                    t.code.emit(f"{found} = true; {'' if stream.is_eager else settled.jump()}")

            stream.run(look, ANY_ORDER)
        return t.code.let(BOOL, f"{negation}{found}")


_quantifier("any", settled_by=True)
_quantifier("all", settled_by=False)


def _given(thing: Thing | None) -> Thing | None:
    """For key=None."""
    return None if isinstance(thing, Value) and thing.constant is None else thing


def _extreme(name: str, beats: ast.cmpop) -> None:
    @rule(f"builtins.{name}", consumes=True)
    def call(
        t: Translator, /, *items: Thing, key: Thing | None = None, default: Thing | None = None
    ) -> Value:
        key = _given(key)
        best, best_key = Merge(t.code), Merge(t.code)
        found = t.code.declare(BOOL, "false").code

        def look(item: Value) -> None:
            rank, holder = (t.apply(key, item.named()), best_key) if key else (item, best)
            holder.admit(rank)
            test = operators.compare(t, beats, rank, holder.value())
            with t.code.block(f"if (!{found} || {test})"):
                t.code.emit(f"{found} = true;")
                best.set(item)
                if key:
                    best_key.set(rank)

        if len(items) == 1:
            # Of items with equal keys the first wins.
            stream_of(t, items[0]).run(look, IN_ORDER if key else ANY_ORDER)
        else:
            for item in items:
                look(t.as_value(item))
        with t.code.block(f"if (!{found})"):
            if default is None:
                t.code.emit("give_up();")
            else:
                best.set(t.as_value(default))
        return best.value()


_extreme("max", ast.Gt())
_extreme("min", ast.Lt())


@rule("builtins.next")
def next_(t: Translator, items: Thing, default: Thing | None = None, /) -> Value:
    if not isinstance(items, Stream):
        raise Refusal("next takes a generator; write items[0] for the first item of a list")
    result = Merge(t.code)
    with t.code.region() as found:

        def take(item: Value) -> None:
            result.set(item)
            t.code.emit(found.jump())

        items.run(take, IN_ORDER)
        if default is None:
            t.code.emit("give_up();")
        else:
            result.set(t.as_value(default))
    return result.value()


def _collection(kind: str, *names: str) -> None:
    @rule(*names, consumes=True)
    def call(t: Translator, items: Thing | None = None, /) -> Value:
        return (
            Collector(t, kind).value() if items is None else collect(t, stream_of(t, items), kind)
        )


_collection("list", "builtins.list")
_collection("tuple", "builtins.tuple")
_collection("set", "builtins.set", "builtins.frozenset")


@rule("builtins.sorted", consumes=True)
def sorted_(
    t: Translator, items: Thing, /, *, key: Thing | None = None, reverse: Thing | None = None
) -> Value:
    stream, key = stream_of(t, items), _given(key)
    descending = "false" if reverse is None else t.truth(t.as_value(reverse))
    ascends = stream.source and has_form(stream.source.type, "Divisors", "PerPrime")
    if ascends and key is None and reverse is None:
        return collect(t, stream, "list")
    result = Collector(t, "list")
    if key is None:
        result.add_all(stream)
        t.code.emit(f"sort({result.name}, {descending});")
        return result.value()
    keys = Collector(t, "list")

    def insert(item: Value) -> None:
        rank = t.apply(key, item.named())
        require_comparable(rank.type, rank.type)
        keys.add(rank)
        result.admit(item)
        place = f"sink({keys.name}, {result.name}.size(), {descending})"
        t.code.emit(f"{result.name}.insert({place}, {item.code});")

    stream.run(insert, IN_ORDER)
    return result.value()


@rule("functools.reduce")
def reduce(t: Translator, function: Thing, items: Thing, initial: Thing | None = None, /) -> Value:
    stream = stream_of(t, items)
    total = t.variable("total")
    if initial is not None:
        total.assign(t.as_value(initial))

    def include(item: Value) -> None:
        if initial is None:
            with t.code.block(f"if ({total.tag} == 0)"):
                total.assign(item)
        with t.code.block("else" if initial is None else ""):
            total.assign(t.apply(function, total.read(), item))

    name = library_name(function.object) if isinstance(function, Static) else None
    stream.run(include, ANY_ORDER if name in ("operator.mul", "math.gcd", "math.lcm") else IN_ORDER)
    return t.code.copy(total.read())
