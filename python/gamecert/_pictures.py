"""Figures for a paper."""

import json
import os
import tempfile
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Unpack

from . import _keywords as keywords
from . import _native
from ._commands import AnyGame, call, prepare, source_of
from ._errors import InputError, Rejected
from ._games import StrPath
from ._result import Result
from ._rows import Row
from ._rules import Referee


@dataclass(frozen=True)
class Picture:
    """A figure as SVG and as TikZ. In a notebook it shows itself."""

    svg: str = field(repr=False)
    tikz: str = field(repr=False)
    caption: str
    whole: bool
    """False if a limit left a part of the answer unknown, such as some openings."""

    def save(self, path: StrPath) -> None:
        """The name ends in .svg or .tex."""
        text = {".svg": self.svg, ".tex": self.tikz}.get(Path(path).suffix.lower())
        if text is None:
            raise InputError(f"{os.fspath(path)}: the name of a picture must end in .svg, or in .tex for TikZ")
        _native.write(path, text.encode())

    def _repr_svg_(self) -> str:
        return self.svg


def picture(game: AnyGame | Result | bytes, **flags: Unpack[keywords.Drawing]) -> Picture:
    """Draws a position, a map of `openings`, a pairing or cover, or the top of the strategy's `tree`.

    A game is solved first, unless only `moves` are given. A result or a certificate is checked again.
    """
    if isinstance(game, Row):
        raise InputError("a row is not drawn; give its `game` or its `result`")
    if isinstance(game, Result):
        if isinstance(game._game, Referee):
            raise InputError("picture() needs a game that is listed in full; rules can be solved and checked")
        if (certificate := game.certificate) is None:
            hint = "give the certificate itself, and not the result of check"
            raise InputError(f"there is no certificate to draw: {game.reason or hint}")
        return of_bytes(certificate, keywords.settings("picture", flags, getattr(game._game, "_names", None)))
    settings = prepare("picture", game, flags)
    if isinstance(game, bytes | bytearray | memoryview):
        return of_bytes(bytes(game), settings)
    is_proof = isinstance(game, str | os.PathLike) and "format" not in settings and _native.is_certificate(game)
    return drawn("picture_file" if is_proof else "picture", game, settings)


def drawn(command: str, game: object, settings: dict[str, Any]) -> Picture:
    run = partial(_native.run, command, source_of(game, settings))
    return Picture(**json.loads(call(run, settings, depth=4).text()))


def of_bytes(certificate: bytes, settings: dict[str, Any]) -> Picture:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "proof.cert")).write_bytes(certificate)
        try:
            return drawn("picture_file", path, settings)
        except Rejected as error:
            raise Rejected(str(error).replace(f"{path}:", "line ")) from None
