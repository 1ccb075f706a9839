"""Runs a behavior that the checker has passed."""

import ast
import builtins
import functools
import io
import json
import string
import sys
import traceback
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import cast, override

from checker import FILE_NAME
from plain import Flattener
from signatures import Api, bind

MOST_OUTPUT_CHARACTERS = 16_000
MOST_RESULT_CHARACTERS = 16_000
MOST_ERROR_CHARACTERS = 1_000
MOST_ARGUMENT_CHARACTERS = 10_000
RECURSION_LIMIT = 400
FORMAT_HOOK = "__format_of__"

# Takes a method, its arguments as JSON and the script's line, and gives the reply as JSON.
RobotCall = Callable[[str, str, int], str]
# Takes printed text, and whether anything after it is dropped.
Write = Callable[[str, bool], None]


class RobotError(Exception):
    pass


class PlainFormatter(string.Formatter):
    """str.format can follow attributes from inside its text, where the checker does not look."""

    @override
    def get_field(self, field_name: str, args: Sequence[object], kwargs: Mapping[str, object]) -> object:
        if "." in field_name:
            raise ValueError("a format field cannot name an attribute")
        return super().get_field(field_name, args, kwargs)


def format_of(owner: object) -> Callable[..., str]:
    plain = PlainFormatter().format
    if owner is str:
        return plain
    if isinstance(owner, str):
        return functools.partial(plain, owner)
    raise AttributeError(f"'{type(owner).__name__}' object has no attribute 'format'")


class RouteFormat(ast.NodeTransformer):
    @override
    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        if node.attr != "format":
            return node
        return ast.copy_location(ast.Call(ast.Name(FORMAT_HOOK, ast.Load()), [node.value], []), node)


def script_line() -> int:
    frames = traceback.walk_stack(sys._getframe())  # pyright: ignore[reportPrivateUsage]
    return next((line for frame, line in frames if frame.f_code.co_filename == FILE_NAME), 0)


def create_robot(api: Api, call: RobotCall) -> object:
    def method_named(name: str) -> Callable[..., object]:
        def method(_robot: object, /, *positional: object, **named: object) -> object:
            bound, mistakes = bind(name, api["methods"][name], positional, named)
            if mistakes:
                raise TypeError(" ".join(message for _, message in mistakes))
            arguments = json.dumps(Flattener().flatten(bound))
            if len(arguments) > MOST_ARGUMENT_CHARACTERS:
                raise ValueError(f"the arguments of {name}() are longer than {MOST_ARGUMENT_CHARACTERS} characters")
            reply = json.loads(call(name, arguments, script_line()))
            if "error" in reply:
                raise RobotError(reply["error"])
            return reply.get("value")

        return method

    return type("Robot", (), {name: method_named(name) for name in api["methods"]})()


def create_print(write: Write) -> Callable[..., None]:
    room = MOST_OUTPUT_CHARACTERS

    def bounded_print(*values: object, sep: str | None = " ", end: str | None = "\n", flush: bool = False) -> None:
        nonlocal room
        if room < 0:
            return
        buffer = io.StringIO()
        print(*values, sep=sep, end=end, file=buffer, flush=flush)
        text = buffer.getvalue()
        if text:
            write(text[:room], len(text) > room)
        room -= len(text)

    return bounded_print


def describe_result(value: object) -> dict[str, object]:
    flattener = Flattener()
    plain = flattener.flatten(value)
    text = json.dumps(plain, ensure_ascii=False)
    if len(text) > MOST_RESULT_CHARACTERS:
        return {"result": (plain if isinstance(plain, str) else text)[:MOST_RESULT_CHARACTERS], "isResultCut": True}
    return {"result": plain, "isResultCut": flattener.is_cut}


def describe_error(error: BaseException) -> dict[str, object]:
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == FILE_NAME]
    if isinstance(error, RobotError):
        message = str(error)
    elif isinstance(error, MemoryError):
        message = "MemoryError: the script used more memory than it may. Keep fewer values."
    else:
        message = f"{type(error).__name__}: {error}".removesuffix(": ")
    return {"error": message[:MOST_ERROR_CHARACTERS], **({"line": lines[-1]} if lines else {})}


def run(source: str, api: Api, call: RobotCall, write: Write) -> str:
    available = {name: getattr(builtins, name) for name in api["builtIns"]}
    scope: dict[str, object] = {"__builtins__": {**available, "print": create_print(write), FORMAT_HOOK: format_of}}
    usual_limit = sys.getrecursionlimit()
    try:
        with warnings.catch_warnings(action="ignore"):
            code = compile(ast.fix_missing_locations(RouteFormat().visit(ast.parse(source))), FILE_NAME, "exec")
        sys.setrecursionlimit(RECURSION_LIMIT)
        exec(code, scope)
        outcome = describe_result(cast(Callable[[object], object], scope["run"])(create_robot(api, call)))
    except BaseException as error:
        outcome = describe_error(error)
    finally:
        sys.setrecursionlimit(usual_limit)
        scope.clear()
    return json.dumps(outcome)
