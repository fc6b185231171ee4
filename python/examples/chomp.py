"""Every winning first move of Chomp: python chomp.py 8 10"""

import sys

import gamecert

Position = tuple[tuple[int, ...], int]
"""The length of each row of the bar, and who is to move."""


class Chomp(gamecert.Rules):
    """A move eats a square, with all that lie below it and to its right. Nobody eats the poisoned one, at (1, 1)."""

    def __init__(self, rows: int, columns: int) -> None:
        self.start = ((columns,) * rows, 0)

    def player(self, position: Position) -> int:
        return position[1]

    def moves(self, position: Position) -> dict[tuple[int, int], Position]:
        rows, mover = position
        return {
            (row + 1, column + 1): (rows[:row] + tuple([min(below, column) for below in rows[row:]]), 1 - mover)
            for row, length in enumerate(rows)
            for column in range(length)
            if row or column
        }


def winning_moves(rows: int, columns: int) -> list[tuple[int, int]]:
    result = gamecert.solve(Chomp(rows, columns), openings=True, progress=True)
    if result.reason or result.openings is None:
        raise SystemExit(str(result))
    return [square for square, wins in result.openings.items() if wins]


if __name__ == "__main__":
    print(*winning_moves(*map(int, sys.argv[1:] or (8, 10))))
