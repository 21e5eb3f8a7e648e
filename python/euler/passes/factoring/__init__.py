"""The tuned method's passes for factors and divisors, in the order in which they run."""

from ...ir.nodes import Pass

PASSES: dict[str, Pass] = {}
