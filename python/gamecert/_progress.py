"""Shows how far a long run has got."""

import sys
import time
from collections.abc import Callable
from typing import NamedTuple

QUIET_SECONDS = 1.0
PAUSE_SECONDS = 0.05


class Progress(NamedTuple):
    """What a function given as `progress` is told, about ten times a second."""

    seconds: float
    positions: int
    """Positions visited, or solver calls made."""
    memory: int | None
    """The bytes that the process holds. Known on Linux only."""

    def __str__(self) -> str:
        memory = f", {self.memory >> 20:,} MiB in use" if self.memory else ""
        return f"{self.seconds:.0f} s, {self.positions:,} positions{memory}"


class StatusLine:
    """One line of standard error, which is kept up to date once the work has lasted a while."""

    def __init__(self) -> None:
        self.due, self.line = time.monotonic() + QUIET_SECONDS, ""

    def show(self, news: object) -> None:
        if time.monotonic() >= self.due:
            self.due, self.line = time.monotonic() + PAUSE_SECONDS, f"gamecert: {news}".ljust(len(self.line))
            print(f"\r{self.line}", end="", file=sys.stderr, flush=True)

    def close(self) -> None:
        if self.line:
            print(f"\r{' ' * len(self.line)}\r", end="", file=sys.stderr, flush=True)


class Watcher(StatusLine):
    """Passes the progress of one run to a function, or else shows it."""

    def __init__(self, listener: Callable[[Progress], object] | None) -> None:
        super().__init__()
        self.listener, self.started = listener or self.show, time.monotonic()

    def __call__(self, positions: int, memory: int | None) -> None:
        self.listener(Progress(time.monotonic() - self.started, positions, memory))
