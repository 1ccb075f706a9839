"""Turns a script's values into what JSON can carry without changing them."""

import math
from collections.abc import Iterable
from typing import cast

MOST_DEPTH = 20
MOST_VALUES = 10_000
LARGEST_EXACT_INTEGER = 2**53
MOST_INTEGER_BITS = 10_000


class Flattener:
    """Anything that can be looped over becomes a list. What has no exact form, such as nan, becomes its text."""

    def __init__(self) -> None:
        self.room = MOST_VALUES
        self.is_cut = False

    def flatten(self, value: object, depth: int = 0) -> object:
        self.room -= 1
        if value is None or isinstance(value, bool | str):
            return value
        if isinstance(value, float):
            return value if math.isfinite(value) else repr(value)
        if isinstance(value, int) and value.bit_length() <= MOST_INTEGER_BITS:
            return value if abs(value) <= LARGEST_EXACT_INTEGER else repr(value)
        if depth >= MOST_DEPTH or isinstance(value, int):
            self.is_cut = True
            return "..."
        if isinstance(value, dict):
            items = self.within_room(cast(dict[object, object], value).items())
            return {str(key): self.flatten(item, depth + 1) for key, item in items}
        if isinstance(value, Iterable):
            return [self.flatten(item, depth + 1) for item in self.within_room(cast(Iterable[object], value))]
        return repr(value)

    def within_room[Item](self, items: Iterable[Item]) -> Iterable[Item]:
        for item in items:
            if self.room <= 0:
                self.is_cut = True
                return
            yield item
