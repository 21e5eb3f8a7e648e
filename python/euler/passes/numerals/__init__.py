"""The tuned method's passes for digits, in the order in which they run."""

from ...ir.nodes import Pass

PASSES: dict[str, Pass] = {}
