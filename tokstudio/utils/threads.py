"""Spreads kernels over the cores. Results come in order, so the number of threads changes nothing.

Each call has its own threads: a pool that lived on would not survive a fork of the user's program.
"""

import collections
import contextlib
import itertools
import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import ParamSpec, TypeVar

T = TypeVar("T")
R = TypeVar("R")
P = ParamSpec("P")

THREADS = min(os.cpu_count() or 1, 8)


def in_parallel(function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """Like `map`, but computes the next few results on a thread pool."""
    listed = list(items)
    if len(listed) < 2 or THREADS < 2:
        yield from map(function, listed)
        return
    with ThreadPoolExecutor(THREADS) as pool:
        pending: collections.deque[Future[R]] = collections.deque()
        for item in listed:
            pending.append(pool.submit(function, item))
            if len(pending) > 2 * THREADS:
                yield pending.popleft().result()
        yield from (each.result() for each in pending)


def ahead(items: Iterator[T]) -> Iterator[T]:
    """Prefetches items on another thread. The first two are computed without starting one."""
    first = list(itertools.islice(items, 2))
    yield from first
    if len(first) < 2 or THREADS < 2:
        yield from items
        return
    with ThreadPoolExecutor(1) as pool:
        pending = collections.deque(pool.submit(list, itertools.islice(items, 1)) for _ in range(2))
        while found := pending.popleft().result():
            pending.append(pool.submit(list, itertools.islice(items, 1)))
            yield found[0]


@contextlib.contextmanager
def in_background(function: Callable[P, object]) -> Iterator[Callable[P, None]]:
    """Gives a function that starts each call on another thread, once the call before has ended."""
    with ThreadPoolExecutor(1) as pool:
        pending: list[Future[object]] = []

        def start(*arguments: P.args, **keywords: P.kwargs) -> None:
            while pending:
                pending.pop().result()
            pending.append(pool.submit(function, *arguments, **keywords))

        yield start
        while pending:
            pending.pop().result()
