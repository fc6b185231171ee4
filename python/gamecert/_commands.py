"""The commands. Each takes a game, and the command line's flags as keywords."""

import json
import os
import warnings
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, Literal, TypeAlias, Unpack

from . import _keywords as keywords
from . import _native
from ._errors import InputError, LimitReached, Rejected
from ._games import Labelled, Listed, StrPath, as_json
from ._positions import Impartial
from ._progress import Watcher
from ._result import Result, require_certificate_name
from ._rules import Referee, Rules

AnyGame: TypeAlias = StrPath | Listed | Rules | Mapping[str, Any]
"""A file, a family such as "mnk:3,3,3", a game made here, or the fields of a game in JSON."""

# The settings that are dealt with on this side.
OURS = ("progress", "format", "cert", "dimacs")

if hasattr(os, "register_at_fork"):
    # A child would inherit the locks of work that has overrun its limits, but not the threads that release them.
    os.register_at_fork(before=_native.settle)


def solve(game: AnyGame, **flags: Unpack[keywords.Solve]) -> Result:
    """Decides whether the player can force a win, and checks the proof. At a limit, `wins` is None.

    `gamecert.families()` lists the games that have names.
    """
    return answer("solve", game, flags)


def analyse(game: AnyGame, **flags: Unpack[keywords.Analyse]) -> Result:
    """Tries every criterion on a positional game, and lists them in `criteria`."""
    return answer("analyse", game, flags)


def colour(game: AnyGame, **flags: Unpack[keywords.Colour]) -> Result:
    """2-colours the cells so that no set has one colour, or proves that impossible: see `colourable`."""
    return answer("colour", game, flags)


def pairing(game: AnyGame, **flags: Unpack[keywords.Pairing]) -> Result:
    """Finds a pairing strategy for Breaker, or proves that there is none: see `pairable`."""
    return answer("pairing", game, flags)


def grundy(game: AnyGame, **flags: Unpack[keywords.Grundy]) -> Result:
    """Lists the Grundy `values` of an impartial game, and proves their `period`."""
    return answer("grundy", game, flags)


def regions(game: AnyGame, **flags: Unpack[keywords.Regions]) -> Result:
    """Finds who wins from each position, and how: see `winning` and `strategy`."""
    return answer("regions", game, flags)


def convert(game: AnyGame, to: str, **flags: Unpack[keywords.Question]) -> str:
    """The text of the game in a format such as "json", with the rule flags applied."""
    return text("convert", game, {**flags, "to": to})


def encode(game: AnyGame, to: Literal["qdimacs", "qcir", "dimacs"], **flags: Unpack[keywords.Encode]) -> str:
    """A formula that is true exactly when the player wins."""
    return text("encode", game, {**flags, "to": to})


def view(game: AnyGame, **flags: Unpack[keywords.Work]) -> str:
    """Solves the game, and returns a web page on which to play against the proof."""
    return text("view", game, flags)


def check(certificate: bytes | StrPath | None, game: AnyGame | None = None, **flags: Unpack[keywords.Check]) -> Result:
    """Replays a certificate, given as its bytes or its path, and raises `Rejected` unless it is a proof.

    With a `game`, it must be about that game and the question of the flags, so repeat those given to `solve`.
    At a limit, `valid` and `wins` are None.
    """
    if isinstance(certificate, bytearray | memoryview):
        certificate = bytes(certificate)
    if not isinstance(certificate, bytes | str | os.PathLike):
        raise InputError(f"a certificate is a path, or bytes such as result.certificate, and not {certificate!r}")
    settings = prepare("check", game, flags)
    if isinstance(game, Rules):
        referee = Referee(game, flags.get("start"), flags.get("moves"))
        return Result(call(partial(_native.by_rules, certificate, referee), settings, depth=3), referee)
    source = source_of(game, settings) if game is not None else None
    found = call(partial(_native.check, certificate, source), settings, depth=3)
    if found.rejection:
        raise Rejected(f"{'line ' if isinstance(certificate, bytes) else f'{certificate}:'}{found.rejection}")
    # A pipe cannot be read twice.
    is_drawn = found.wins is not None and (isinstance(certificate, bytes) or os.path.isfile(certificate))
    return Result(found, labelled(game), _native.first_line(certificate) if is_drawn else None)


def labelled(game: object) -> Labelled | None:
    return game if isinstance(game, Labelled) else None


def prepare(command: str, game: object, flags: Mapping[str, Any]) -> dict[str, Any]:
    if isinstance(game, Rules):
        return keywords.settings_for_rules(command, flags)
    settings = keywords.settings(command, flags, game._names if isinstance(game, Labelled) else None)
    needs_tokens = command in ("solve", "regions", "view", "picture", "encode") and not settings.get("heaps")
    if isinstance(game, Impartial) and needs_tokens and not game._has_tokens:
        raise InputError("the game has no tokens; give them to Impartial, or here as heaps")
    if "format" in settings and not isinstance(game, str | os.PathLike):
        raise InputError("the setting `format` is for a game that is read from a file")
    return settings


def source_of(game: object, settings: dict[str, Any]) -> _native.Source:
    if isinstance(game, _native.Source):
        return game
    if isinstance(game, Listed):
        return game._source()
    if isinstance(game, str | os.PathLike):
        return _native.Source.named(game, settings.get("format"))
    if isinstance(game, Mapping):
        return _native.Source.from_json(as_json(game))
    hint = "; name the game on it, as in family('domination', graph)" if hasattr(game, "is_multigraph") else ""
    hint = "; give its sets as Game(sets=...)" if isinstance(game, list | tuple | set) else hint
    hint = "; add () to make one" if isinstance(game, type) else hint
    raise InputError(f"this {type(game).__name__} is not a game{hint}")


def for_native(settings: Mapping[str, Any]) -> str:
    return json.dumps({key: item for key, item in settings.items() if key not in OURS})


def call(run: Callable[[str, Watcher | None], _native.Answer], settings: dict[str, Any], depth: int) -> _native.Answer:
    """The user's code is `depth` frames up, and warnings point there."""
    progress = settings.get("progress", False)
    watcher = Watcher(None if progress is True else progress) if progress is not False else None
    try:
        found = run(for_native(settings), watcher)
    finally:
        if watcher:
            watcher.close()
    for note in found.notes:
        if note.startswith("warning: "):
            warnings.warn(note.removeprefix("warning: "), stacklevel=depth)
    return found


def text(command: str, game: AnyGame, flags: Mapping[str, Any]) -> str:
    settings = prepare(command, game, flags)
    return call(partial(_native.run, command, source_of(game, settings)), settings, depth=4).text()


def answer(command: str, game: AnyGame | _native.Source, flags: Mapping[str, Any]) -> Result:
    settings = prepare(command, game, flags)
    files = reserve_files(game, settings)
    if isinstance(game, Rules):
        labels: Labelled | None = Referee(game, flags.get("start"), flags.get("moves"))
        found = call(partial(_native.by_rules, None, labels), settings, depth=4)
    else:
        labels, source = labelled(game), source_of(game, settings)
        if "dimacs" in files:
            save_formula(files["dimacs"], "colouring" if command == "colour" else command, source, settings)
        found = call(partial(_native.run, command, source), settings, depth=4)
    if "cert" in files:
        found.save(files["cert"])
    if "lrat" in files and found.lrat:
        _native.write(files["lrat"], found.lrat.encode())
    return Result(found, labels)


def reserve_files(game: object, settings: dict[str, Any]) -> dict[str, str]:
    """Finds out before the work whether its results can be saved."""
    files: dict[str, str] = {key: settings[key] for key in ("cert", "dimacs", "lrat") if key in settings}
    taken: list[StrPath] = [game] if files and isinstance(game, str | os.PathLike) else []
    for path in files.values():
        _native.require_room(path, taken)
        taken.append(path)
    if "cert" in files:
        require_certificate_name(files["cert"])
    if "lrat" in files:
        settings["lrat"] = True
    if settings.get("method") == "breakers" and settings.keys() & {"lrat", "sat_solver"}:
        raise InputError("lrat and sat_solver need method='sat'")
    return files


def save_formula(path: str, encoding: str, source: _native.Source, settings: dict[str, Any]) -> None:
    """A limit that stops this will stop the answer too, which then gives the reason."""
    settings = {**settings, "to": "dimacs", "encoding": encoding, "max_clauses": (1 << 64) - 1}
    with suppress(LimitReached):
        _native.write(path, call(partial(_native.run, "encode", source), settings, depth=5).text().encode())
