"""What makes the stand-in strict: NXOpen's rules on threads, types, members and lifetimes.

A broken rule is written to standard error, where the tests expect nothing, so that no handler can swallow it.
"""

import atexit
import enum
import functools
import inspect
import itertools
import json
import sys
import threading
import types
import typing
from collections.abc import Callable

TAGS = itertools.count(1000)
UNRELEASED: list[object] = []


class NXException(Exception):
    def __init__(self, message: str, code: int = 1) -> None:
        super().__init__(message)
        self.ErrorCode = code


def violation(message: str) -> typing.NoReturn:
    print(f"NXOpen was misused: {message}", file=sys.stderr, flush=True)
    raise NXException(message)


def choices(names: str) -> type[enum.Enum]:
    """Each is a type of its own, under a name by which parts can be saved."""
    name = f"Choice{len(globals())}"
    return globals().setdefault(name, enum.Enum(name, names, module=__name__))


def fits(value: object, kind: object) -> bool:
    if isinstance(kind, types.UnionType):
        return any(fits(value, option) for option in typing.get_args(kind))
    if typing.get_origin(kind) is list:
        return isinstance(value, list) and all(fits(item, typing.get_args(kind)[0]) for item in value)
    return type(value) is kind if kind in (float, int, bool) else isinstance(value, kind)


def checked(method: Callable) -> Callable:
    @functools.wraps(method)
    def call(*args: object) -> object:
        hints = typing.get_type_hints(method)
        for name, value in inspect.signature(method).bind(*args).arguments.items():
            if name in hints and not fits(value, hints[name]):
                violation(f"{method.__qualname__} got {value!r} as {name}")
        return method(*args)

    return call


class Strict:
    """Only annotated members can be set. `_parts` are read-only members that come with the object."""

    _parts: typing.ClassVar[dict[str, Callable]] = {}
    _is_dead = False

    def __init__(self, **members: object) -> None:
        vars(self).update({name: make() for name, make in self._parts.items()}, **members)

    def __init_subclass__(cls) -> None:
        for name, member in list(vars(cls).items()):
            if inspect.isfunction(member) and name[0].isupper():
                setattr(cls, name, checked(member))

    def __getattribute__(self, name: str) -> object:
        if name[0].isupper() and threading.current_thread() is not threading.main_thread():
            violation(f"{name} was used off the journal's thread")
        if name[0].isupper() and self._is_dead:
            violation(f"{name} was used on a {type(self).__name__} that no longer exists")
        return object.__getattribute__(self, name)

    def __setattr__(self, name: str, value: object) -> None:
        if name[0] != "_" and not fits(value, typing.get_type_hints(type(self)).get(name, ())):
            violation(f"{type(self).__name__}.{name} cannot be set to {value!r}")
        vars(self)[name] = value


class Tagged(Strict):
    Null = None

    def __init__(self, **members: object) -> None:
        tag = next(TAGS)
        super().__init__(**{"Tag": tag, "Name": "", "JournalIdentifier": f"{type(self).__name__}({tag})", **members})

    def SetName(self, name: str) -> None:
        vars(self)["Name"] = name


class Held(Strict):
    """Must be released before the journal ends."""

    def __init__(self, **members: object) -> None:
        super().__init__(**members)
        UNRELEASED.append(self)

    def _release(self) -> None:
        UNRELEASED.remove(self)
        self._is_dead = True


class Disposable(Held):
    def Dispose(self) -> None:
        self._release()


def plain(value: object) -> object:
    if isinstance(value, Tagged):
        return value.Name or value.JournalIdentifier
    if isinstance(value, Strict):
        members = {name: plain(member) for name, member in vars(value).items() if name[0] != "_"}
        return list(members.values()) if "X" in members else members.get("RightHandSide", members)
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return value.name if isinstance(value, enum.Enum) else round(value, 9) + 0 if type(value) is float else value


def record(call: str, given: object) -> None:
    """For what the stand-in does not model, the tests read what it was asked."""
    print(json.dumps({"call": call, "given": plain(given)}), file=sys.__stdout__, flush=True)


def recorded(name: str, *kinds: object, gives: Callable = lambda *_: None) -> Callable:
    """A method that checks its arguments and records them."""

    def method(self: Strict, *args: object) -> object:
        if len(args) != len(kinds) or not all(map(fits, args, kinds)):
            violation(f"{name} got {args!r}")
        record(name, args)
        return gives(self, *args)

    return functools.partialmethod(method)


@atexit.register
def report_leaks() -> None:
    for leaked in UNRELEASED:
        print(f"NXOpen was misused: a {type(leaked).__name__} was never released", file=sys.stderr)
