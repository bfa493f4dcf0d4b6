"""Measuring how much the process's memory has grown."""

from time import perf_counter

PAUSE = 0.002  # seconds between two measurements, so that measuring costs next to nothing


class MemoryGrowth:
    """The growth since the first measurement. Work that ends within the pause is never measured."""

    def __init__(self) -> None:
        self._first: int | None = None
        self._due = perf_counter() + PAUSE

    def is_due(self) -> bool:
        return perf_counter() >= self._due

    def measure(self) -> int:
        """The growth in bytes."""
        import psutil

        used: int = psutil.Process().memory_info().rss
        self._first = used if self._first is None else self._first
        self._due = perf_counter() + PAUSE
        return used - self._first
