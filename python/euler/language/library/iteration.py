"""Functions that make an iterator: range, map, zip and their like, and itertools."""

from __future__ import annotations

import ast
from dataclasses import replace
from typing import TYPE_CHECKING

from ...front.refusal import Refusal
from .. import comprehensions, operators
from ..code import Label, Value
from ..static_types import INT, RANGE, Scalar, kind_of
from ..streams import (
    IN_ORDER,
    Advance,
    Body,
    Stream,
    collect,
    counting,
    items_of,
    stream_of,
)
from ..variables import Static
from .arithmetic import number
from .registry import rule

if TYPE_CHECKING:
    from ..translator import Translator
    from ..variables import Thing


@rule("builtins.range")
def range_(t: Translator, a: Thing, b: Thing | None = None, step: Thing | None = None, /) -> Value:
    start, stop = (None, a) if b is None else (a, b)
    t.code.emit(f"expect({number(t, step, 1)} != 0);")
    return t.code.let(RANGE, f"{{{number(t, start)}, {number(t, stop)}, {number(t, step, 1)}}}")


@rule("itertools.count")
def count(t: Translator, /, start: Thing | None = None, step: Thing | None = None) -> Stream:
    return counting(t, number(t, start), number(t, step, 1))


@rule("builtins.iter")
def iter_(t: Translator, items: Thing, /) -> Stream:
    return stream_of(t, items)


@rule("builtins.reversed")
def reversed_(t: Translator, items: Thing, /) -> Stream:
    value = t.as_value(items)
    if value.type == RANGE:
        steps = t.code.let(RANGE, value.code).code
        last = f"{steps}.start + {steps}.step * ({steps}.length() - 1)"
        backwards = f"{{{last}, {steps}.start - {steps}.step, -{steps}.step}}"
        return stream_of(t, t.code.let(RANGE, backwards))
    if kind_of(value.type) == "set":
        raise Refusal("a set cannot be reversed; write sorted(..., reverse=True)")
    return items_of(t, value, backwards=True)


def _in_step(t: Translator, streams: list[Stream], combine: Thing | None) -> Stream:
    """Takes an item from each, and gives their tuple, or what a function makes of them."""

    def item(values: list[Value]) -> Value:
        return t.code.pack(values) if combine is None else t.apply(combine, *values)

    def start_all(some: list[Stream]) -> list[Advance]:
        if not all(stream.start for stream in some):
            raise Refusal(
                "only the first of these can be a generator; write list(...) around others"
            )
        return [stream.start() for stream in some if stream.start]

    def start() -> Advance:
        advances = start_all(streams)
        return lambda exhausted: item([advance(exhausted) for advance in advances])

    def run(body: Body, if_shuffled: str) -> None:
        advances = start_all(streams[1:])
        with t.code.region() as exhausted:
            streams[0].run(
                lambda first: body(item([first, *(advance(exhausted) for advance in advances)])),
                IN_ORDER if advances else if_shuffled,
            )

    is_endless = all(stream.is_endless for stream in streams)
    return Stream(run, start if streams[0].start else None, is_endless=is_endless)


@rule("builtins.zip")
def zip_(t: Translator, first: Thing, /, *others: Thing) -> Stream:
    return _in_step(t, [stream_of(t, each) for each in (first, *others)], None)


@rule("builtins.enumerate")
def enumerate_(t: Translator, /, iterable: Thing, start: Thing | None = None) -> Stream:
    stream = stream_of(t, iterable)

    def numbered(item: Value, index: str) -> Value:
        pair = t.code.pack([t.code.let(INT, index), item])
        t.code.emit(f"++{index};")
        return pair

    def run(body: Body, _: str) -> None:
        index = t.code.declare(INT, number(t, start)).code
        stream.run(lambda item: body(numbered(item, index)), IN_ORDER)

    return Stream(run, is_endless=stream.is_endless)


@rule("builtins.map")
def map_(t: Translator, function: Thing, first: Thing, /, *others: Thing) -> Stream:
    streams = [stream_of(t, each) for each in (first, *others)]
    is_int = function == Static(int) and not others
    digits = comprehensions.decimal_digits(t, streams[0]) if is_int else None
    return digits or _in_step(t, streams, function)


def _passes(t: Translator, test: Thing, item: Value) -> str:
    is_none = isinstance(test, Value) and test.constant is None
    return t.truth(item if is_none else t.apply(test, item.named()))


@rule("builtins.filter")
def filter_(t: Translator, test: Thing, items: Thing, /) -> Stream:
    stream = stream_of(t, items)

    def run(body: Body, if_shuffled: str) -> None:
        def turn(item: Value) -> None:
            with t.code.block(f"if ({_passes(t, test, item)})"):
                body(item.named())

        stream.run(turn, if_shuffled)

    return Stream(run, is_endless=stream.is_endless)


@rule("itertools.takewhile")
def takewhile(t: Translator, test: Thing, items: Thing, /) -> Stream:
    stream = stream_of(t, items)

    def run(body: Body, _: str) -> None:
        with t.code.region() as failed:

            def turn(item: Value) -> None:
                t.code.emit(f"if (!{_passes(t, test, item)}) {failed.jump()}")
                body(item.named())

            stream.run(turn, IN_ORDER)

    return Stream(run)


@rule("itertools.islice")
def islice(t: Translator, items: Thing, a: Thing, b: Thing | None = None, /) -> Stream:
    stream = stream_of(t, items)
    start, stop = (number(t, None), number(t, a)) if b is None else (number(t, a), number(t, b))

    def run(body: Body, _: str) -> None:
        t.code.emit(f"expect(0 <= {start} && {start} <= {stop});")
        taken = t.code.declare(INT).code
        with t.code.region() as enough:
            t.code.emit(f"if ({stop} == 0) {enough.jump()}")

            def turn(item: Value) -> None:
                with t.code.block(f"if ({taken} >= {start})"):
                    body(item)
                t.code.emit(f"if (++{taken} == {stop}) {enough.jump()}")

            stream.run(turn, IN_ORDER)

    return Stream(run)


@rule("itertools.repeat")
def repeat(t: Translator, /, object: Thing, times: Thing | None = None) -> Stream:
    item = t.code.copy(t.as_value(object)).named()
    turns = count(t) if times is None else stream_of(t, range_(t, times))

    def start() -> Advance:
        assert turns.start
        advance = turns.start()

        def same(exhausted: Label) -> Value:
            advance(exhausted)
            return item

        return same

    return replace(
        turns, run=lambda body, order: turns.run(lambda _: body(item), order), start=start
    )


@rule("itertools.accumulate")
def accumulate(
    t: Translator, /, iterable: Thing, func: Thing | None = None, *, initial: Thing | None = None
) -> Stream:
    stream, path = stream_of(t, iterable), t.path
    first = None if initial is None else t.code.copy(t.as_value(initial))

    def run(body: Body, _: str) -> None:
        with t.within(path=path):
            total = t.variable("total")

        def include(item: Value) -> None:
            if func is None:
                total.assign(operators.binary(t, ast.Add(), total.read(), item))
            else:
                total.assign(t.apply(func, total.read(), item))

        def turn(item: Value) -> None:
            if first is None:
                with t.code.block(f"if ({total.tag} == 0)"):
                    total.assign(item)
            with t.code.block("else" if first is None else ""):
                include(item)
            body(t.code.copy(total.read()))

        if first is not None:
            if isinstance(first.type, Scalar):
                t.code.emit(f"number({first.code});")  # initial=None means that there is none
            total.assign(first)
            with t.code.block():
                body(t.code.copy(total.read()))
        stream.run(turn, IN_ORDER)

    return Stream(run, is_endless=stream.is_endless)


def _tuples(t: Translator, pools: list[Value], gap: int | None) -> Stream:
    """One item from each pool. With a gap, each index is at least that far past the one before."""

    def run(body: Body, _: str) -> None:
        def nest(chosen: list[Value], lowest: str) -> None:
            if len(chosen) == len(pools):
                return body(t.code.pack(chosen))
            pool, type_ = t.code.sequence(pools[len(chosen)])
            index = t.code.name()
            t.code.emit(f"expect_order({pool.code});")
            with t.code.block(
                f"for (u32 {index} = {lowest}; {index} < {pool.code}.size(); ++{index})"
            ):
                t.code.emit("run.poll();")
                item = t.code.let(type_.item, f"{pool.code}[{index}]", fresh=False)
                nest([*chosen, item], "0" if gap is None else f"{index} + {gap}")

        nest([], "0")

    return Stream(run)


def _pool(t: Translator, items: Thing) -> Value:
    if isinstance(items, Value) and (
        items.type == RANGE or isinstance(items.constant, list | tuple)
    ):
        return items
    return collect(t, stream_of(t, items), "tuple")


def _length(t: Translator, thing: Thing) -> int:
    length = t.as_value(thing).constant
    if not isinstance(length, int) or not 0 <= length <= 8:
        raise Refusal("the length of the tuples must be a constant from 0 to 8")
    return length


@rule("itertools.product")
def product(t: Translator, /, *iterables: Thing, repeat: Thing | None = None) -> Stream:
    pools = [_pool(t, each) for each in iterables]
    return _tuples(t, pools * (1 if repeat is None else _length(t, repeat)), None)


@rule("itertools.combinations")
def combinations(t: Translator, /, iterable: Thing, r: Thing) -> Stream:
    return _tuples(t, [_pool(t, iterable)] * _length(t, r), gap=1)


@rule("itertools.combinations_with_replacement")
def combinations_with_replacement(t: Translator, /, iterable: Thing, r: Thing) -> Stream:
    return _tuples(t, [_pool(t, iterable)] * _length(t, r), gap=0)
