"""Decides finite two-player games, and proves each answer with a certificate that a small checker replays.

>>> import gamecert
>>> result = gamecert.solve("mnk:3,3,3", shortest=True)
>>> result.wins, result.first_move, result.moves, result.checked
(True, 'b2', 4, True)
"""

from ._commands import AnyGame, analyse, check, colour, convert, encode, grundy, pairing, regions, solve, view
from ._errors import Error, InputError, LimitReached, Rejected, SolverError
from ._families import GraphGame, families, family
from ._games import Game
from ._native import VERSION
from ._pictures import Picture, picture
from ._positions import Arena, Impartial
from ._progress import Progress
from ._result import Result
from ._rows import Row
from ._rules import Rules
from ._sweep import Sweep, sweep

analyze, color = analyse, colour
__version__ = VERSION

__all__ = [
    "AnyGame",
    "Arena",
    "Error",
    "Game",
    "GraphGame",
    "Impartial",
    "InputError",
    "LimitReached",
    "Picture",
    "Progress",
    "Rejected",
    "Result",
    "Row",
    "Rules",
    "SolverError",
    "Sweep",
    "analyse",
    "analyze",
    "check",
    "color",
    "colour",
    "convert",
    "encode",
    "families",
    "family",
    "grundy",
    "pairing",
    "picture",
    "regions",
    "solve",
    "sweep",
    "view",
]
