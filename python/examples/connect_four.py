"""Connect Four from its rules: python connect_four.py 4 4"""

import sys
from typing import Literal

import gamecert

Position = tuple[int, int]
"""The discs of each player, as bits. A column takes one bit more than its height, so that no line wraps round."""


class ConnectFour(gamecert.Rules):
    start = (0, 0)

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height

    def player(self, position: Position) -> int:
        return (position[0] | position[1]).bit_count() % 2

    def moves(self, position: Position) -> dict[int, Position]:
        first, second = position
        mover, moves = self.player(position), {}
        for column in range(self.width):
            bottom = column * (self.height + 1)
            filled = ((first | second) >> bottom & (1 << self.height) - 1).bit_length()
            if filled < self.height:
                disc = 1 << bottom + filled
                moves[column + 1] = (first, second | disc) if mover else (first | disc, second)
        return moves

    def end(self, position: Position) -> int | Literal["draw"] | None:
        last = 1 - self.player(position)
        for step in (1, self.height, self.height + 1, self.height + 2):
            twos = position[last] & position[last] >> step
            if twos & twos >> 2 * step:
                return last
        return "draw" if (position[0] | position[1]).bit_count() == self.width * self.height else None


if __name__ == "__main__":
    width, height = map(int, sys.argv[1:] or (4, 4))
    print(gamecert.solve(ConnectFour(width, height), outcome=True, progress=True))
