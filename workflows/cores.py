"""Sharing work between the processor's cores, with the same results whatever their number.

This process works too, and never waits for a helper. Whatever a helper is late with, or fails at,
is done again here. So an error is raised here, in its turn, just as it is with one core.
"""

import gc
import multiprocessing
import pickle
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from multiprocessing.pool import AsyncResult, Pool
from typing import Any, Generic, Protocol, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_BATCHES_PER_CORE, _LARGEST_BATCH = 32, 32
"""Small batches let the cores finish together. Large ones cost less to send."""
_QUEUED_PER_HELPER = 3
"""A helper must not run out of work while this process is busy with a batch of its own."""
_KEPT_PER_CORE = 12
"""The limit on batches that have been begun and not yet returned, which bounds the memory used."""
_SWITCH_INTERVAL = 0.0005
"""How many seconds this process's threads work before they take turns.

One thread reads a helper's results, only a little at each turn, and the helper waits until it has.
"""


class Mapper(Protocol):
    """A function like `map`."""

    def __call__(self, work: Callable[[T], R], items: Sequence[T], /) -> Iterator[R]: ...


@contextmanager
def on_cores(count: int) -> Generator[Mapper]:
    """Give a `map` that uses this many cores. Its function must be pure, and fit for `pickle`."""
    with ExitStack() as stack:
        mapper: Mapper = map
        if count > 1:
            stack.callback(sys.setswitchinterval, sys.getswitchinterval())
            sys.setswitchinterval(_SWITCH_INTERVAL)
            # Some systems allow no more processes, or have no semaphores.
            with suppress(OSError, ImportError), _ctrl_c_ignored():
                mapper = _Helpers(stack.enter_context(_pool(count - 1)), count - 1).map
        yield mapper


def _pool(helpers: int) -> Pool:
    # A fork would hang, if Typst had already started its threads in this process.
    return multiprocessing.get_context("spawn").Pool(helpers, _prepare, gc.get_threshold())


@contextmanager
def _ctrl_c_ignored() -> Generator[None]:
    """Processes started inside ignore Ctrl-C from their first moment, and so print no traceback."""
    with ExitStack() as stack:
        with suppress(ValueError):  # only the main thread may set a handler
            handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
            stack.callback(signal.signal, signal.SIGINT, handler)
        yield


@dataclass
class _Batch(Generic[T, R]):
    items: Sequence[T]
    promised: "AsyncResult[list[R]] | None" = None
    """The results to come, while the batch is with a helper."""
    results: list[R] | None = None
    """None if it is not done, or if it failed."""

    def is_pending(self) -> bool:
        if self.promised and self.promised.ready():
            self.results = self.promised.get() if self.promised.successful() else None
            self.promised = None
        return self.promised is not None

    def do_here(self, work: Callable[[T], R]) -> None:
        self.promised = None
        with suppress(Exception):  # it is raised again when its turn comes
            self.results = list(map(work, self.items))


@dataclass(frozen=True)
class _Helpers:
    pool: Pool
    count: int

    def map(self, work: Callable[[T], R], items: Sequence[T], /) -> Iterator[R]:
        """The helpers start at once, so the caller may do other work before it asks for results."""
        job = _Job(self, work, items)
        job.keep_helpers_busy()
        return job.results()


class _Job(Generic[T, R]):
    """One call of `map`."""

    def __init__(self, helpers: _Helpers, work: Callable[[T], R], items: Sequence[T]) -> None:
        self._helpers, self._work, self._pickled = helpers, work, pickle.dumps(work)
        self._cores = helpers.count + 1
        self._waiting = deque(_Batch[T, R](batch) for batch in _batches(items, self._cores))
        self._begun = deque[_Batch[T, R]]()

    def keep_helpers_busy(self) -> None:
        while self._can_begin() and len(self._pending()) < _QUEUED_PER_HELPER * self._helpers.count:
            batch = self._begin()
            batch.promised = self._helpers.pool.apply_async(_do, (self._pickled, batch.items))

    def results(self) -> Iterator[R]:
        while self._waiting or self._begun:
            self.keep_helpers_busy()
            pending = self._pending()
            if not self._begun[0].promised:
                batch = self._begun.popleft()
                yield from batch.results or map(self._work, batch.items)
            elif self._can_begin():
                self._begin().do_here(self._work)
            else:
                pending[-1].do_here(self._work)  # a helper is least likely to have started on it

    def _pending(self) -> list[_Batch[T, R]]:
        return [batch for batch in self._begun if batch.is_pending()]

    def _can_begin(self) -> bool:
        return bool(self._waiting) and len(self._begun) < _KEPT_PER_CORE * self._cores

    def _begin(self) -> _Batch[T, R]:
        self._begun.append(batch := self._waiting.popleft())
        return batch


def _batches(items: Sequence[T], cores: int) -> Iterator[Sequence[T]]:
    size = min(max(len(items) // (cores * _BATCHES_PER_CORE), 1), _LARGEST_BATCH)
    return (items[start : start + size] for start in range(0, len(items), size))


def _prepare(*garbage_thresholds: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Windows, it is not inherited
    gc.set_threshold(*garbage_thresholds)


def _do(pickled_work: bytes, items: Sequence[Any]) -> list[Any]:
    return list(map(_unpickled(pickled_work), items))


@lru_cache(maxsize=1)
def _unpickled(work: bytes) -> Callable[[Any], Any]:
    """A helper keeps its function between batches, and with it any plans that it has made."""
    return pickle.loads(work)
