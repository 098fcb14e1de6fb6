"""Random draws for many fights at once, cut from raw bits, which is several times as quick as `Generator`."""

import numpy as np

from bot.features.forecast.tables import ROW_BITS, Array

_ROW_NUMBER = 63  # the low bits of a key in `lowest`, which hold any of 40 fighters
_ROW_NUMBERS = np.arange(_ROW_NUMBER + 1, dtype=np.uint32)[:, None]


class Draws:
    def __init__(self, seed: int | None) -> None:
        self._bits = np.random.SFC64(seed)
        self.fractions = np.random.Generator(self._bits).random

    def below(self, limit: int, count: int) -> Array:
        return (self.fractions(count) * limit).astype(np.intp)

    def places_in_a_row(self, count: int) -> Array:
        places: Array = self._bits.random_raw(count // 4 + 1).view(np.uint16)[:count] >> (16 - ROW_BITS)
        return places

    def lowest(self, values: Array, most: int) -> Array:
        """For each column, the row with the lowest value above 0. Ties fall at random.

        Each gets a key of its value, then random bits, then its row, so that one minimum does it all.
        """
        width = most.bit_length()
        keys = np.subtract(values, 1, dtype=np.int32).view(np.uint32)  # 0 becomes the highest
        keys <<= 32 - width
        ties = self._bits.random_raw(keys.size // 2 + 1).view(np.uint32)[: keys.size].reshape(keys.shape)
        ties &= (1 << 32 - width) - 1 - _ROW_NUMBER
        keys |= ties
        keys |= _ROW_NUMBERS[: len(keys)]
        rows: Array = np.bitwise_and(np.minimum.reduce(keys), _ROW_NUMBER, dtype=np.intp)
        return rows

    def one_of(self, candidates: Array) -> Array:
        """For each column, a random one of the rows in which it is true."""
        return self.lowest(candidates, 1)
