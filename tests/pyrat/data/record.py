"""Records games played by the pyrat-game package, one JSON object a line.

    pip install pyrat-game==6.2.14
    python record.py PATH/TO/gamecert > traces.jsonl

The package makes the mazes and runs the games. The rat walks at random, or follows
the line with which gamecert says that it beats a greedy python.
"""

# The package ships no type information.
# mypy: allow-subclassing-any
# mypy: disable-error-code="import-untyped, import-not-found"

import heapq
import json
import random
import subprocess
import sys
from collections.abc import Callable
from typing import Any
from unittest.mock import patch

from pyrat import Action, Game, GameMode, Player, StartingLocation
from pyrat.src.RenderingEngine import RenderingEngine

GAMES = 36
NAMES = ("rat", "python")
ACTIONS = {
    "north": Action.NORTH,
    "east": Action.EAST,
    "south": Action.SOUTH,
    "west": Action.WEST,
    "stay": Action.NOTHING,
}

# From the player's name, the maze and the state to a key of ACTIONS.
Policy = Callable[[str, Any, Any], str]


class Recorded(Player):
    """Keeps its moves by turn. The package does not ask a player who is in mud."""

    def __init__(self, name: str, policy: Policy) -> None:
        super().__init__(name=name)
        self.policy = policy
        self.moves: dict[int, str] = {}

    def turn(self, maze: Any, game_state: Any) -> Any:
        move = self.policy(self.get_name(), maze, game_state)
        self.moves[game_state.turn] = move
        return ACTIONS[move]


def greedy(name: str, maze: Any, state: Any) -> str:
    distance: dict[int, int] = {}
    queue = sorted((0, cell) for cell in state.cheese)
    while queue:
        turns, cell = heapq.heappop(queue)
        if cell not in distance:
            distance[cell] = turns
            for other in maze.get_neighbors(cell):
                heapq.heappush(queue, (turns + maze.get_weight(cell, other), other))
    here = state.player_locations[name]
    shortest = [
        maze.locations_to_action(here, other)
        for other in maze.get_neighbors(here)
        if distance[other] + maze.get_weight(here, other) == distance[here]
    ]
    return next(move for move, action in ACTIONS.items() if action in shortest)


def erratic(rng: random.Random) -> Policy:
    """Half of its moves are random, so it also waits and runs into walls."""

    def policy(name: str, maze: Any, state: Any) -> str:
        if rng.random() < 0.5:
            return rng.choice(list(ACTIONS))
        return greedy(name, maze, state)

    return policy


def position(state: Any) -> dict[str, Any]:
    return {
        **{name: state.player_locations[name] for name in NAMES},
        "mud": {name: state.muds[name] for name in NAMES if state.is_in_mud(name)},
        "cheese": sorted(state.cheese),
        "scores": [state.score_per_player[name] for name in NAMES],
    }


def play(seed: int, policies: tuple[Policy, Policy]) -> dict[str, Any]:
    game = Game(
        random_seed=seed,
        maze_width=4 + seed % 3,
        maze_height=3 + seed % 2,
        mud_percentage=30.0,
        mud_range=(2, 4),
        nb_cheese=3 + seed % 4,
        game_mode=GameMode.SIMULATION,
    )
    players = [Recorded(*pair) for pair in zip(NAMES, policies, strict=True)]
    second = StartingLocation.RANDOM if seed % 5 > 1 else StartingLocation.SAME
    game.add_player(players[0], "rats", StartingLocation.RANDOM)
    game.add_player(players[1], "pythons", second)
    with patch.object(RenderingEngine, "render") as render:
        if not game.start():
            raise RuntimeError(f"game {seed} crashed")
    maze = render.call_args.args[1]
    # In turn 0 the players only prepare.
    start, *states = [call.args[2] for call in render.call_args_list][1:]
    return {
        "game": {
            "kind": "pyrat",
            "width": maze.get_width(),
            "height": maze.get_height(),
            "maze": {
                cell: {to: maze.get_weight(cell, to) for to in maze.get_neighbors(cell)} for cell in maze.get_vertices()
            },
            **position(start),
        },
        "greedy": policies[1] is greedy,
        "turns": [
            {
                "moves": [player.moves.get(turn, "stay") for player in players],
                "after": position(state),
            }
            for turn, state in enumerate(states, start.turn)
        ],
    }


def winning_line(gamecert: str, game: dict[str, Any]) -> list[str]:
    command = [gamecert, "solve", "-", "--opponent", "greedy", "--shortest", "--json"]
    answer = subprocess.check_output(command, input=json.dumps(game), text=True)
    return list(json.loads(answer).get("line", []))


def following(line: list[str]) -> Policy:
    return lambda _name, _maze, state: line[state.turn - 1]


def main(gamecert: str) -> None:
    for seed in range(GAMES):
        walker = erratic(random.Random(seed))
        trace = play(seed, (walker, greedy if seed % 3 == 0 else walker))
        if seed % 3 == 1 and (line := winning_line(gamecert, trace["game"])):
            trace = play(seed, (following(line), greedy)) | {"solved": True}
        print(json.dumps(trace, separators=(",", ":")))


if __name__ == "__main__":
    main(sys.argv[1])
