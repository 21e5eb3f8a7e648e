"""Iteration. A stream writes its loop around whatever its consumer does with an item, so a chain of
generators becomes one nest of loops, and needs no memory."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ..front.refusal import Refusal
from .code import Label, Value
from .static_types import INT, RANGE, UNKNOWN, Dict, Sequence, container, cpp, has_form, join
from .watching import Mark

if TYPE_CHECKING:
    from .translator import Translator
    from .variables import Thing

Body = Callable[[Value], None]

# CPython's order of a set, and sometimes of a dict, is not known here. So a consumer gives the
# statement that is to run when the items may come in another order than CPython's.
ANY_ORDER = ""
IN_ORDER = "give_up();"

# Writes the code that takes the next item, or jumps if there is none.
Advance = Callable[[Label], Value]


@dataclass(frozen=True)
class Stream:
    run: Callable[[Body, str], None]
    start: Callable[[], Advance] | None = None  # for zip, if the items can be taken one by one
    source: Value | None = None  # the sequence whose items these are
    is_endless: bool = False
    is_eager: bool = False  # Python would compute all items before it looked at one


def stream_of(t: Translator, thing: Thing) -> Stream:
    if isinstance(thing, Stream):
        return thing
    value = t.as_value(thing)
    if isinstance(value.type, Dict):
        return _entries(t, value, value.type)
    if value.type == RANGE:
        steps = t.code.let(RANGE, value.code).code
        return counting(t, f"{steps}.start", f"{steps}.step", f"{steps}.precedes_stop({{}})")
    return items_of(t, value)


def counting(t: Translator, start: str, step: str, goes_on: str | None = None) -> Stream:
    """`goes_on` is a test, with {} for the number."""

    def begin() -> Advance:
        number = t.code.declare(INT, start).code

        def advance(exhausted: Label) -> Value:
            if goes_on:
                t.code.emit(f"if (!{goes_on.format(number)}) {exhausted.jump()}")
            item = t.code.let(INT, number)
            t.code.emit(f"{number} += {step};")
            return item

        return advance

    def run(body: Body, _: str) -> None:
        _loop(t, begin(), body, may_be_long=True)

    return Stream(run, begin, is_endless=goes_on is None)


def _loop(t: Translator, advance: Advance, body: Body, may_be_long: bool) -> None:
    with t.code.region() as exhausted, t.code.block("while (true)"):
        if may_be_long:
            t.code.emit("run.poll();")
        body(advance(exhausted))


def _by_index(
    t: Translator, whole: Value, size: str, item: Callable[[str], Value], backwards: bool
) -> Stream:
    """The size is read in each turn, since a list may change while a loop goes through it."""
    is_set = isinstance(whole.type, Sequence) and whole.type.kind == "set"
    is_short = has_form(whole.type, "Digits", "Decimal", "Binary", "Pair", "Char")

    def heed_order(if_shuffled: str) -> str:
        if is_set and if_shuffled == IN_ORDER:
            raise Refusal(
                "this may depend on the order of a set, which is CPython's own affair; write "
                "sorted(...) around the set"
            )
        test = f"{size} > 1" if is_set else f"is_shuffled({whole.code})"
        return if_shuffled and f"if ({test}) {if_shuffled}"

    def begin() -> Advance:
        if is_set or isinstance(whole.type, Dict):
            t.mark(whole.node, Mark.UNORDERED)
        index = t.code.name()
        t.code.emit(f"u32 {index} = {f'{size} - 1' if backwards else 0};")

        def advance(exhausted: Label) -> Value:
            t.code.emit(f"if ({index} >= {size}) {exhausted.jump()}")  # also if it fell below 0
            value = item(index)
            t.code.emit(f"{'--' if backwards else '++'}{index};")
            return value

        return advance

    def start() -> Advance:
        t.code.emit(heed_order(IN_ORDER))
        return begin()

    def run(body: Body, if_shuffled: str) -> None:
        guard: list[str] = []
        t.code.emit(lambda: guard[0])
        loop, changes = t.code.serial(), len(t.changed)
        _loop(t, begin(), body, may_be_long=not is_short)
        has_effects = any(variable.serial < loop for variable in t.changed[changes:])
        guard.append(heed_order(IN_ORDER if has_effects else if_shuffled))

    return Stream(run, start)


def items_of(t: Translator, value: Value, backwards: bool = False) -> Stream:
    items, type_ = t.code.sequence(value)
    if items.constant is not ...:
        items = replace(t.code.let(type_, items.code), node=items.node)

    def item(index: str) -> Value:
        return t.code.let(type_.item, f"{items.code}[{index}]", fresh=False)

    stream = _by_index(t, items, f"{items.code}.size()", item, backwards)
    return stream if backwards else replace(stream, source=items)


def _entries(t: Translator, whole: Value, type_: Dict) -> Stream:
    def item(index: str) -> Value:
        key = t.code.let(type_.keys.item, f"{whole.code}.keys[{index}]", fresh=False)
        value = t.code.let(type_.values.item, f"{whole.code}.values[{index}]", fresh=False)
        if type_.view == "items":
            return t.code.pack([key, value])
        return value if type_.view == "values" else key

    return _by_index(t, whole, f"{whole.code}.keys.size()", item, backwards=False)


class Collector:
    """A list, tuple or set in the making. Its type is known once all its items have been seen."""

    def __init__(self, t: Translator, kind: str) -> None:
        self._t = t
        self._type = container(kind, UNKNOWN)
        self.name = t.code.name()
        t.code.emit(lambda: f"{cpp(self._type)} {self.name};")

    def admit(self, item: Value) -> None:
        kind = self._type.kind
        self._type = container(kind, join(self._type.item, container(kind, item.type).item))
        self._t.code.share(item)

    def add(self, item: Value) -> None:
        self.admit(item)
        self._t.code.emit(f"{self.name}.push({item.code});")

    def add_all(self, stream: Stream) -> None:
        is_set = self._type.kind == "set"
        stream.run(self.add, ANY_ORDER if is_set else f"{self.name}.shuffled = true;")

    def value(self) -> Value:
        return Value(self.name, self._type, fresh=True)


def collect(t: Translator, stream: Stream, kind: str) -> Value:
    source = stream.source
    # These forms hold any number of items in little room, and nothing can change them.
    if source and kind != "set" and has_form(source.type, "Digits", "Divisors", "PerPrime"):
        return t.code.let(replace(t.code.sequence(source)[1], kind=kind), source.code)
    collector = Collector(t, kind)
    collector.add_all(stream)
    return collector.value()
