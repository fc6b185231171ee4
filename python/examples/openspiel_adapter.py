"""Solves a game of OpenSpiel (pip install open_spiel): python openspiel_adapter.py tic_tac_toe"""

import sys
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Literal

import pyspiel

import gamecert


@dataclass(frozen=True)
class Position:
    key: Hashable
    state: pyspiel.State = field(compare=False)


class OpenSpiel(gamecert.Rules):
    """Set `by_board` only if the text of a state holds all that matters. It then merges transpositions."""

    def position(self, state: pyspiel.State) -> Position:
        return Position((str(state), state.current_player()) if self.by_board else tuple(state.history()), state)

    def __init__(self, name: str, by_board: bool = False) -> None:
        self.by_board = by_board
        game = pyspiel.load_game(name)
        kind, kinds = game.get_type(), pyspiel.GameType
        needed = 2, kinds.Dynamics.SEQUENTIAL, kinds.ChanceMode.DETERMINISTIC, kinds.Information.PERFECT_INFORMATION
        if (game.num_players(), kind.dynamics, kind.chance_mode, kind.information) != needed:
            raise gamecert.InputError(f"{name} must have two players who take turns, no chance and nothing hidden")
        self.start = self.position(game.new_initial_state())

    def player(self, position: Position) -> int:
        return position.state.current_player()

    def moves(self, position: Position) -> dict[int, Position]:
        return {action: self.position(position.state.child(action)) for action in position.state.legal_actions()}

    def end(self, position: Position) -> int | Literal["draw"] | None:
        if not position.state.is_terminal():
            return None
        first, second = position.state.returns()
        return "draw" if first == second else int(second > first)


if __name__ == "__main__":
    print(gamecert.solve(OpenSpiel(sys.argv[1]), outcome=True, progress=True))
