"""The tuned method's passes for digits, in the order in which they run."""

from ...ir.nodes import Pass
from . import digit_tables, invariants, masks, palindromes, rearranged, repeats

PASSES: dict[str, Pass] = {
    "invariants": Pass(
        invariants.run, "what is the same in each turn of a loop is computed before it"
    ),
    "repeats": Pass(repeats.run, "a step that is written more than once is computed once"),
    "rearranged_digits": Pass(
        rearranged.run, "digits are reversed, joined and listed without being stored"
    ),
    "digit_counts": Pass(rearranged.run_with_sorting, "sorted digits are kept as ten counts"),
    "palindromes": Pass(palindromes.run, "a test for a palindrome looks at its two ends first"),
    "masks": Pass(masks.run, "a set of digits is kept as a mask of ten bits"),
    "digit_tables": Pass(digit_tables.run, "a power or a function of a digit is read from a table"),
}
