"""Where a simulation gets its faces. `draw(sides, n)` gives n places among the sides, counted from 0."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain, repeat
from random import Random
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Places: TypeAlias = NDArray[np.int32]
Values: TypeAlias = NDArray[np.int64]
Draw: TypeAlias = Callable[[int, int], Places]
Words: TypeAlias = NDArray[np.uint32]

_MASK = 0xFFFFFFFF
_STRIDE = 200  # outputs that a lane makes in one block
_MAX_LANES = 4096


def quick(seed: int | None = None) -> Draw:
    """numpy's own generator. Its stream has nothing in common with that of `seeded`."""
    generator = np.random.default_rng(seed)
    return lambda sides, n: generator.integers(sides, size=n, dtype=np.int32)


def seeded(seed: int) -> Draw:
    outputs = Xoshiro(seed)
    return lambda sides, n: (np.multiply(outputs.take(n), sides, dtype=np.int64) >> 32).astype(np.int32)


def chooser(seed: int | None) -> Callable[[Sequence[int]], int]:
    """Picks one face at a time, for the roller. With a seed it follows the same stream as `seeded`."""
    if seed is None:
        return Random().choice
    outputs = Xoshiro(seed)
    words = chain.from_iterable(outputs.take(n).tolist() for n in repeat(_STRIDE))
    return lambda faces: faces[int(next(words)) * len(faces) >> 32]


def splitmix32(seed: int) -> list[int]:
    """The four words of state that a seed stands for."""
    words = []
    for _ in range(4):
        seed = word = (seed + 0x9E3779B9) & _MASK
        word = (word ^ word >> 16) * 0x85EBCA6B & _MASK
        word = (word ^ word >> 13) * 0xC2B2AE35 & _MASK
        words.append(word ^ word >> 16)
    return words


class Xoshiro:
    """xoshiro128**, with the outputs of the one-at-a-time generator in the same order.

    A step is linear over GF(2), so any number of steps is one 128 × 128 bit matrix. Lane i starts
    i strides into the stream, and all lanes step together. A state is a column of four words.
    """

    def __init__(self, seed: int) -> None:
        self._lanes: Words = np.array(splitmix32(seed), dtype=np.uint32)[:, None]
        self._ready: Words = np.empty(0, dtype=np.uint32)

    def take(self, n: int) -> Words:
        blocks, held = [self._ready], len(self._ready)
        while held < n:
            blocks.append(self._block(n - held))
            held += len(blocks[-1])
        ready = np.concatenate(blocks) if len(blocks) > 1 else self._ready
        self._ready = ready[n:]
        return ready[:n]

    def _block(self, wanted: int) -> Words:
        # The lanes double at least once a block, so that many small requests also reach full speed.
        while self._lanes.shape[1] < _MAX_LANES:
            self._lanes = np.hstack([self._lanes, _a_block_later(self._lanes)])
            if self._lanes.shape[1] * _STRIDE >= wanted:
                break
        state = self._lanes.copy()
        self._lanes = _a_block_later(self._lanes)
        block = np.empty((_STRIDE, state.shape[1]), dtype=np.uint32)
        for row in block:
            row[:] = state[1]
            _step(state)
        return (_rotated(block * np.uint32(5), 7) * np.uint32(9)).T.ravel()


def _a_block_later(lanes: Words) -> Words:
    return _apply(_jump(lanes.shape[1]), lanes)


@cache
def _jump(strides: int) -> Words:
    """The matrix for a power of two of strides. Column i is the image of bit i."""
    if strides > 1:
        return _apply(_jump(strides // 2), _jump(strides // 2))
    bit = np.arange(128)
    matrix = np.zeros((4, 128), dtype=np.uint32)
    matrix[bit // 32, bit] = 1 << bit % 32
    for _ in range(_STRIDE):
        _step(matrix)
    return matrix


def _step(state: Words) -> None:
    s0, s1, s2, s3 = state
    shifted = s1 << 9
    s2 ^= s0
    s3 ^= s1
    s1 ^= s2
    s0 ^= s3
    s2 ^= shifted
    s3[:] = _rotated(s3, 11)


def _rotated(words: Words, bits: int) -> Words:
    return words << np.uint32(bits) | words >> np.uint32(32 - bits)


def _apply(matrix: Words, states: Words) -> Words:
    """Each state becomes the xor of the matrix's columns at its set bits."""
    result = np.zeros_like(states)
    for word, columns in zip(states, np.hsplit(matrix, 4), strict=True):
        bits = word >> np.arange(32, dtype=np.uint32)[:, None] & 1
        result ^= np.bitwise_xor.reduce(columns[:, :, None] * bits, axis=1)
    return result
