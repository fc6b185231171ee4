"""The ways in which a call fails. A limit is none of them: it gives a result whose `wins` is None."""


class Error(Exception):
    """Any error of gamecert's own."""

    __module__ = "gamecert"


class InputError(Error, ValueError):
    """The game, the question or a file that they name cannot be used."""

    __module__ = "gamecert"


class Rejected(Error):
    """The certificate does not prove an answer to this question about this game."""

    __module__ = "gamecert"


class SolverError(Error, RuntimeError):
    """An engine or an external solver failed, so there is no answer."""

    __module__ = "gamecert"


class LimitReached(Error):
    """A limit stopped a command that returns only text, and so has no result in which to say that."""

    __module__ = "gamecert"
