"""Gives any hashable values the names by which the solver and its certificates know them.

A name depends on the values alone: not on their order, their addresses or the hash seed.
"""

import dataclasses
import enum
import numbers
import re
from collections.abc import Collection, Hashable, Iterable
from typing import Any

from ._errors import InputError

# What separates the moves of a list, the tokens of a position, and the cells of an offer.
SEPARATOR = re.compile(r"[\s,;+]")
ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


def spell(value: object) -> str:
    """Much like `repr`, but equal values are spelt alike, and the same in every process."""
    if type(value) is int:
        return str(value)
    if isinstance(value, str):
        return str.__repr__(value)
    if isinstance(value, tuple):
        return f"({','.join(map(spell, value))}{',' if len(value) == 1 else ''})"
    if isinstance(value, frozenset):
        return f"{{{','.join(sorted(map(spell, value), key=natural))}}}"
    if isinstance(value, numbers.Integral):
        return str(int(value))
    if isinstance(value, numbers.Real) and is_moderate(value) and (number := float(value)) == value:
        return str(int(number)) if number.is_integer() else repr(number)
    if isinstance(value, enum.Enum):
        return f"{type(value).__name__}.{value.name}"
    if dataclasses.is_dataclass(value) and type(value).__eq__ is not object.__eq__:
        parts = (spell(getattr(value, field.name)) for field in dataclasses.fields(value) if field.compare)
        return f"{type(value).__name__}({','.join(parts)})"
    if type(value).__repr__ is object.__repr__:
        # Other attributes may lead back to this object.
        plain = (item for item in sorted(getattr(value, "__dict__", {}).items()) if is_plain(item[1]))
        return f"{type(value).__name__}({','.join(f'{key}={spell(part)}' for key, part in plain)})"
    return ADDRESS.sub("", repr(value)).encode(errors="backslashreplace").decode()


def is_moderate(number: Any) -> bool:
    return bool(abs(number) < 1e300)


def is_plain(value: object) -> bool:
    if isinstance(value, tuple | frozenset):
        return all(map(is_plain, value))
    return value is None or isinstance(value, str | bytes | numbers.Number | enum.Enum)


def natural(name: str) -> tuple[int, str]:
    """A key that puts 9 before 10."""
    return len(name), name


def name_all(values: Collection[Hashable]) -> list[str]:
    """A name for each of the distinct `values`. Strings stand as they are, unless that could confuse two values."""
    names = [str.__str__(value) if is_word(value) else spell(value) for value in values]
    if len(set(names)) == len(names) and not one_starts_another(names):
        return names
    taken: dict[str, None] = {}
    copies: dict[str, int] = {}
    for value in values:
        name = spelling = spell(value)
        while name in taken:
            copies[spelling] = copies.get(spelling, 1) + 1
            name = f"{spelling}#{copies[spelling]}"
        taken[name] = None
    return list(taken)


def is_word(value: object) -> bool:
    return isinstance(value, str) and value.isprintable() and value != "" and value == value.strip(" ,;")


def one_starts_another(names: list[str]) -> bool:
    """Whether a list of these names could be read in two ways, as with `a`, `b` and `a,b`."""
    if not SEPARATOR.search("".join(names)):
        return False
    folded = {name.lower() for name in names}
    return any(name[: found.start()] in folded for name in folded for found in SEPARATOR.finditer(name))


class Names:
    """The names of a game's cells or positions, in both directions."""

    __slots__ = ("by_value", "noun", "values")

    def __init__(self, noun: str, values: dict[str, Any], by_value: dict[Any, str]) -> None:
        self.noun, self.values, self.by_value = noun, values, by_value

    @classmethod
    def of(cls, noun: str, values: Iterable[Hashable]) -> "Names":
        by_value: dict[Any, str] = {}
        for value in values:
            try:
                by_value[value] = ""
            except TypeError:
                raise InputError(f"a {noun} must be hashable, as a tuple is, and {value!r} is not") from None
        names = name_all(by_value)
        return cls(noun, dict(zip(names, by_value, strict=True)), dict(zip(by_value, names, strict=True)))

    def __contains__(self, value: object) -> bool:
        try:
            return value in self.by_value
        except TypeError:
            return False

    def name(self, value: object, place: str) -> str:
        try:
            return self.by_value[value]
        except (KeyError, TypeError):
            raise InputError(f"{place}: {value!r} is not a {self.noun} of the game") from None

    def read(self, text: str, separator: str) -> Any:
        """The value of one name, or a tuple for several. The `separator` may be within a name too."""
        found, words = [], []
        for word in text.split(separator):
            words.append(word)
            if (name := separator.join(words)) in self.values:
                found.append(self.values[name])
                words.clear()
        if words:
            return text
        return found[0] if len(found) == 1 else tuple(found)

    def in_order(self) -> list[str]:
        return sorted(self.values, key=natural)
