"""What a calculation may cost. Each step pays its estimate before it runs.

No clock is read, so an expression gets the same method on every machine, however busy.
"""

STEP_SECONDS = 1e-7  # one turn of a Python loop
DIGIT_SECONDS = 1.2e-9  # one digit of a big integer times another
DIGIT_BITS = 30
INTEGER_BYTES = 44  # an integer without its digits, and its place in a list
ENTRY_BYTES = 120  # a total in a dictionary, and again in the lists that are made from it


class TooCostly(Exception):
    """The next step would pass the budget."""


class Budget:
    __slots__ = ("memory", "seconds")

    def __init__(self, seconds: float, memory: float) -> None:
        self.seconds = seconds
        self.memory = memory

    def spend(self, seconds: float, memory: float = 0, scratch: float = 0) -> None:
        """`memory` is never given back. `scratch` is needed only while the step runs."""
        self.seconds -= seconds
        self.memory -= memory
        if self.seconds < 0 or self.memory < scratch:
            raise TooCostly


def time_for(steps: float, bits: float = 0, factor_bits: float = 0) -> float:
    """Seconds for steps that each multiply an integer of `bits` by one of `factor_bits`, and add."""
    return steps * (STEP_SECONDS + DIGIT_SECONDS * bits / DIGIT_BITS * (2 + factor_bits / DIGIT_BITS))


def room_for(integers: float, bits: float) -> float:
    return integers * (INTEGER_BYTES + 4 * bits / DIGIT_BITS)


def room_for_tally(entries: float, bits: float) -> float:
    return room_for(entries, bits) + entries * ENTRY_BYTES
