"""The keywords of each command, which are the command line's flags, and their way to the library's settings."""

import operator
import os
import re
from collections.abc import Callable, Hashable, Iterable, Mapping
from difflib import get_close_matches
from fractions import Fraction
from numbers import Real
from typing import Any, Literal, TypedDict

from ._errors import InputError
from ._games import StrPath, bias_text
from ._names import Names
from ._progress import Progress


class Question(TypedDict, total=False):
    """What every command takes: the question, and the limits."""

    player: str | int | None
    within: int | None
    convention: str | None
    first: str | int | None
    strong: bool
    dual: bool
    bias: tuple[int, int] | str | None
    fraction: Fraction | float | str | None
    lead: int | None
    maker_owns: Iterable[Hashable] | None
    breaker_owns: Iterable[Hashable] | None
    moves: Iterable[Hashable] | None
    format: str | None
    target: Iterable[Hashable] | None
    start: Hashable
    depth: int | None
    heaps: Iterable[Hashable] | None
    misere: bool
    opponent: Literal["any", "greedy"] | None
    timeout: float | None
    memory: float | str | None
    threads: int | None
    seed: int
    progress: bool | Callable[[Progress], object] | None


class Parts(Question, total=False):
    shortest: bool
    outcome: bool
    openings: bool


class Check(Parts, total=False):
    classify: bool
    explain: bool


class Analyse(Question, total=False):
    cert: StrPath | None


class Listing(Analyse, total=False):
    no_check: bool


class Work(Parts, total=False):
    engine: Literal["auto", "search", "sat", "qbf", "minimax"]
    sat_solver: str | None
    qbf_solver: str | None
    without: Iterable[str] | None
    cross_check: bool
    checkpoint: StrPath | None


class Drawing(Work, total=False):
    tree: int | None
    bare: bool


class Solve(Work, Check, Listing, total=False):
    pass


class Pairing(Listing, total=False):
    sat_solver: str | None
    dimacs: StrPath | None
    lrat: StrPath | None


class Colour(Pairing, total=False):
    method: Literal["sat", "breakers"]


class Grundy(Listing, total=False):
    upto: int | None
    mex: bool


class Regions(Listing, total=False):
    to: Literal["dot", "svg", "text"] | None


class Encode(Question, total=False):
    encoding: Literal["corrective", "plain", "colouring", "pairing"]
    max_clauses: int


KEYWORDS: dict[str, frozenset[str]] = {
    "solve": Solve.__optional_keys__,
    "sweep": Solve.__optional_keys__ | {"until"},
    "check": Check.__optional_keys__,
    "analyse": Analyse.__optional_keys__,
    "colour": Colour.__optional_keys__,
    "pairing": Pairing.__optional_keys__,
    "grundy": Grundy.__optional_keys__,
    "regions": Regions.__optional_keys__,
    "convert": Question.__optional_keys__ | {"to"},
    "encode": Encode.__optional_keys__ | {"to"},
    "view": Work.__optional_keys__,
    "picture": Drawing.__optional_keys__,
}
FLAGS = {"strong", "dual", "misere", "shortest", "outcome", "openings", "no_check", "cross_check", "mex"}
FLAGS |= {"classify", "explain", "bare"}
# The least value of each whole number, and the bits that it has.
COUNTS = {"within": (0, 32), "depth": (0, 32), "lead": (1, 32), "threads": (1, 16)}
COUNTS |= {"seed": (0, 64), "upto": (0, 64), "max_clauses": (0, 64), "tree": (1, 32)}
LISTS = {"maker_owns", "breaker_owns", "target", "heaps"}
FOR_RULES = {"player", "within", "shortest", "outcome", "openings", "cert"}
FOR_RULES |= {"timeout", "memory", "threads", "seed", "progress"}
PATHS = {"cert", "checkpoint", "dimacs", "lrat"}
SIZE = re.compile(r"\s*(\d+\.?\d*|\.\d+)\s*(b|[kmgt](?:i?b)?|)\s*", re.IGNORECASE)


def settings(command: str, keywords: Mapping[str, Any], names: Names | None) -> dict[str, Any]:
    """`names` are those of the game's cells or positions, if they are the user's own values."""
    for key in keywords:
        if key not in KEYWORDS[command]:
            raise TypeError(f"{command}() got an unexpected keyword argument {key!r}{hint(command, key)}")
    return {key: setting(key, value, names) for key, value in keywords.items() if value is not None}


def settings_for_rules(command: str, keywords: Mapping[str, Any]) -> dict[str, Any]:
    """`start` and `moves` are left out, since only the rules can read them."""
    if command not in ("solve", "check"):
        raise InputError(f"{command}() needs a game that is listed in full; rules can be solved and checked")
    found = settings(command, {key: it for key, it in keywords.items() if key not in ("start", "moves")}, None)
    if found.get("player", "0") not in ("0", "1"):
        raise InputError(f"the players of a game given by its rules are 0 and 1, and not {found['player']!r}")
    for key, value in found.items():
        if key not in FOR_RULES and value is not False and (key, value) != ("engine", "auto"):
            raise InputError(f"the setting `{key}` has no meaning for a game given by its rules")
    return found


def hint(command: str, key: str) -> str:
    if owners := [f"{other}()" for other, keys in KEYWORDS.items() if key in keys]:
        return f"; that is for {' and '.join(owners)}"
    near = get_close_matches(key, KEYWORDS[command], n=1)
    return f"; did you mean {near[0]!r}?" if near else ""


def setting(key: str, value: Any, names: Names | None) -> object:
    if key in FLAGS:
        if value not in (True, False):
            raise InputError(f"{key} must be True or False, and not {value!r}")
        return bool(value)
    if key in COUNTS:
        return count(key, value)
    if key in LISTS:
        return [name(key, item, names) for item in several(value, names)]
    if key in PATHS:
        if not isinstance(value, str | os.PathLike):
            raise InputError(f"{key} must be a path, and not {value!r}")
        return os.fspath(value)
    match key:
        case "progress":
            if not isinstance(value, bool) and not callable(value):
                raise InputError(f"progress must be True, False or a function, and not {value!r}")
            return value
        case "start":
            return name(key, value, names)
        case "moves":
            return move_list(value, names)
        case "without":
            return [str(item) for item in several(value, None)]
        case "bias":
            return bias_text(value)
        case "timeout":
            if isinstance(value, bool) or not isinstance(value, Real) or not float(value) >= 0:
                raise InputError(f"timeout must be seconds, such as 60 or 0.5, and not {value!r}")
            return min(float(value), 1e12)
        case "memory":
            return size(value)
    return str(value)


def count(key: str, value: Any) -> int:
    least, bits = COUNTS[key]
    if isinstance(value, bool) or not hasattr(value, "__index__") or not least <= value < 1 << bits:
        raise InputError(f"{key} must be a whole number from {least} to {(1 << bits) - 1}, and not {value!r}")
    return operator.index(value)


def size(value: object) -> int:
    """In bytes. A bare number is in MiB."""
    found = SIZE.fullmatch(str(value))
    if not found or not float(found[1]):
        raise InputError(f"memory must be a size, such as '500M' or '2G', and not {value!r}")
    return int(min(float(found[1]) * 1024 ** "bkmgt".index(found[2][:1].lower() or "m"), 2.0**60))


def several(value: Any, names: Names | None) -> list[Any]:
    """One cell may stand alone, and a string may list several as on the command line."""
    if (names and value in names) or not isinstance(value, Iterable):
        return [value]
    return [word for word in value.split(",") if word] if isinstance(value, str) else list(value)


def name(key: str, value: object, names: Names | None) -> str:
    return names.name(value, key) if names else str(value)


def move_list(value: Any, names: Names | None) -> str:
    if isinstance(value, str) and not (names and value in names):
        return value
    if isinstance(value, set | frozenset) and not (names and value in names):
        raise InputError("moves are played in order, and a set has none; give a list")
    return ";".join(name("moves", move, names) for move in several(value, names))
