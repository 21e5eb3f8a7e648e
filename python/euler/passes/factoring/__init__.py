"""The tuned method's passes for factors and divisors, in the order in which they run."""

from ...ir.nodes import Pass
from . import divisors, early_exits, few_primes, products, saturation

# The names of the operations that factor their first operand.
FACTORING = products.ASKING | {"proper_divisor_count", "factored"}

PASSES: dict[str, Pass] = {
    "early_exits": Pass(early_exits.run, "a loop leaves at the first item that settles it"),
    "divisors": Pass(divisors.run, "divisors are gone through without being listed or sorted"),
    "products": Pass(
        products.run, "each number is factored once, and a product is factored by its factors"
    ),
    "few_primes": Pass(
        few_primes.run, "a number that is shown to have too few primes is not factored"
    ),
    "saturation": Pass(saturation.run, "a product that is only compared needs no wider integers"),
}
