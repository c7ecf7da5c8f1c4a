"""The kinds of array that the methods pass around, and how to get through a long one fast."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import LibController, ThreadpoolController

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.intp]
Booleans: TypeAlias = NDArray[np.bool_]

EPSILON = float(np.finfo(np.float64).eps)


def blocks(rows: int, height: int = 8192) -> Iterator[slice]:
    """Cut a long table into pieces that fit the processor's cache.

    >>> ["abcde"[block] for block in blocks(5, height=2)]
    ['ab', 'cd', 'e']
    """
    return (slice(start, start + height) for start in range(0, rows, height))


@contextmanager
def one_thread() -> Iterator[None]:
    """Keep a run of small matrix products on one core.

    Shared out, they mostly wait for one another, and take five times as long on a busy computer.
    """
    # threadpoolctl's own `limit` takes longer than a small fit.
    before = [(library, library.get_num_threads()) for library in _blas_libraries()]
    shared = [(library, threads) for library, threads in before if threads != 1]
    try:
        for library, _ in shared:
            library.set_num_threads(1)
        yield
    finally:
        for library, threads in shared:
            library.set_num_threads(threads)


@cache
def _blas_libraries() -> list[LibController]:
    return list(ThreadpoolController().select(user_api="blas").lib_controllers)
