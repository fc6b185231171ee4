"""Shows how far a long run has got."""

import sys
import time
from collections.abc import Callable
from typing import NamedTuple

QUIET_SECONDS = 1.0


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


class Watcher:
    """Passes the progress of one run to a function, or else keeps it on one line of standard error."""

    def __init__(self, listener: Callable[[Progress], object] | None) -> None:
        self.listener, self.started, self.line = listener or self.show, time.monotonic(), ""

    def __call__(self, positions: int, memory: int | None) -> None:
        self.listener(Progress(time.monotonic() - self.started, positions, memory))

    def show(self, progress: Progress) -> None:
        if progress.seconds >= QUIET_SECONDS:
            self.line = f"gamecert: {progress}".ljust(len(self.line))
            print(f"\r{self.line}", end="", file=sys.stderr, flush=True)

    def close(self) -> None:
        if self.line:
            print(f"\r{' ' * len(self.line)}\r", end="", file=sys.stderr, flush=True)
