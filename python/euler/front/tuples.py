"""Hands the items of a tuple that is only made to be taken apart straight to their readers, so that
`a, b = b, a` copies nothing, and a list in it stays the same list."""

from ..ir.nodes import Body, Constant, Do, Statement, Value, makers_in, rewritten, substituted
from ..ir.operations.sequences import EXPECT_LENGTH, pack, unpacked


def without_passing_tuples(body: Body) -> Body:
    makers = makers_in(body)
    items: dict[Value, Value] = {}

    def rule(step: Statement) -> list[Statement]:
        if not (isinstance(step, Do) and step.operands):
            return [step]
        maker = makers.get(items.get(step.operands[0], step.operands[0]))
        if maker is None or maker.what is not pack(len(maker.operands)):
            return [step]
        for index, item in enumerate(maker.operands):
            if step.what is unpacked(index):
                items[step.result] = items.get(item, item)
                return []
        length = step.operands[-1]
        fits = isinstance(length, Constant) and length.value == len(maker.operands)
        return [] if step.what is EXPECT_LENGTH and fits else [step]

    return substituted(rewritten(body, rule), items)
