"""The puzzles that are timed, and what formulas say of them at capacity 2."""

from math import comb, factorial, prod
from random import Random

FIXED = {
    4: "5,10,20,25",
    8: "7,11,14,15,19,44,57,67",
    12: "4,19,21,27,33,44,45,52,56,78,84,109",
    16: "9,17,44,90,94,100,102,120,123,127,131,135,140,144,151,157",
    20: "7,13,29,33,46,69,71,76,79,94,104,105,107,115,119,134,135,150,154,199",
}


def times(toys: int) -> list[int]:
    """Rising and all different, so that no contender gains from ties."""
    if toys in FIXED:
        return [int(time) for time in FIXED[toys].split(",")]
    return sorted(Random(toys).sample(range(1, 10 * toys + 1), toys))


def best_time(toys: int) -> int:
    """The slowest two cross together or are each escorted (Rote, Crossing the Bridge at Night)."""
    left, total = times(toys), 0
    first, second = left[:2]
    while len(left) > 3:
        total += left.pop() + first + min(2 * second, first + left.pop())
    return total + (sum(left) if len(left) == 3 else second)


def all_plans(toys: int) -> int:
    """With no limit, any pair on the left may go, and any toy on the right may return."""
    return prod(comb(left, 2) for left in range(2, toys + 1)) * factorial(toys - 1)
