"""Finds every problem in a behavior without running it."""

import ast
import difflib
import functools
import gc
import json
import warnings
from collections.abc import Callable, Iterable
from typing import TypedDict, cast

from signatures import Api, bind
from tree import Nodes, literal_of, names_bound_in, nodes_by_kind

FILE_NAME = "behavior.py"
MOST_PROBLEMS = 50
MODULES = ("math", "time", "random")

ALLOWED_NODES = (
    *(ast.FunctionDef, ast.arguments, ast.arg, ast.Return, ast.Assign, ast.AugAssign, ast.AnnAssign),
    *(ast.For, ast.While, ast.If, ast.Expr, ast.Pass, ast.Break, ast.Continue, ast.Assert),
    *(ast.BoolOp, ast.NamedExpr, ast.BinOp, ast.UnaryOp, ast.IfExp, ast.Compare, ast.Call, ast.keyword),
    *(ast.Dict, ast.Set, ast.List, ast.Tuple, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp),
    *(ast.comprehension, ast.FormattedValue, ast.JoinedStr, ast.Constant, ast.Name, ast.Starred),
    *(ast.Attribute, ast.Subscript, ast.Slice),
    *(ast.Match, ast.match_case, ast.MatchValue, ast.MatchSingleton, ast.MatchSequence, ast.MatchMapping),
    *(ast.MatchStar, ast.MatchAs, ast.MatchOr),
    # These only occur inside a statement that is refused itself.
    *(ast.alias, ast.withitem, ast.ExceptHandler),
)


NO_ASYNC = "async and await are not allowed. Each robot call waits by itself."
NO_IMPORT = "import is not allowed. Use robot.sleep() and robot.time() for time, and ** 0.5 for a root."
NO_TRY = "try is not allowed. An error ends the script and stops its motors."
NO_YIELD = "yield is not allowed. Return a list."
ADVICE: dict[type[ast.AST], str] = {
    ast.Import: NO_IMPORT,
    ast.ImportFrom: NO_IMPORT,
    ast.ClassDef: "class is not allowed. Use functions and a dict.",
    ast.Try: NO_TRY,
    ast.TryStar: NO_TRY,
    ast.Raise: 'raise is not allowed. Use return, or assert condition, "message".',
    ast.With: "with is not allowed. A script has no files to open.",
    ast.Lambda: "lambda is not allowed. Write a function with def.",
    ast.Yield: NO_YIELD,
    ast.YieldFrom: NO_YIELD,
    ast.AsyncFunctionDef: NO_ASYNC,
    ast.AsyncFor: NO_ASYNC,
    ast.AsyncWith: NO_ASYNC,
    ast.Await: NO_ASYNC,
    ast.Delete: "del is not allowed. Use pop() on a list or a dict.",
    ast.Global: "global is not allowed. Keep shared values in a dict.",
    ast.Nonlocal: "nonlocal is not allowed. Keep shared values in a dict.",
}


class Problem(TypedDict):
    line: int
    column: int
    endLine: int
    endColumn: int
    message: str


# Takes a method, a parameter and a value as JSON, and gives the tool's complaint or "".
ArgumentCheck = Callable[[str, str, str], str]


to_json = json.JSONEncoder(allow_nan=False).encode


def suggest(name: str, known: Iterable[str], likeness: float = 0.75) -> str:
    nearest = difflib.get_close_matches(name, list(known), n=1, cutoff=likeness)
    return f" Did you mean {nearest[0]}?" if nearest else ""


class Checker:
    def __init__(self, source: str, api: Api, check_argument: ArgumentCheck) -> None:
        self.source = source
        self.lines = source.split("\n")
        self.api = api
        self.check_argument = functools.cache(check_argument)
        self.problems: list[Problem] = []
        self.methods: set[str] = set()
        self.names = set(api["builtIns"])
        self.robot_names = {"robot"}

    def run(self) -> None:
        try:
            tree = ast.parse(self.source, FILE_NAME)
            self.check_tree(tree)
            # Some mistakes, such as a stray break, only show when it is compiled.
            compile(tree, FILE_NAME, "exec")
        except SyntaxError as error:
            self.report_syntax(error)
        except (RecursionError, MemoryError):
            self.add(1, "", 1, " ", "The script is nested too deeply. Split its longest expression.")
        self.problems.sort(key=lambda problem: (problem["line"], problem["column"]))

    def check_tree(self, tree: ast.Module) -> None:
        self.check_entry_point(tree)
        parts = [(statement, nodes_by_kind(statement)) for statement in tree.body]
        shared = set(self.api["builtIns"])
        for statement, nodes in parts:
            shared.update([statement.name] if isinstance(statement, ast.FunctionDef) else names_bound_in(nodes))
        for _, nodes in parts:
            # One function cannot see another's variables.
            self.names = shared | names_bound_in(nodes)
            self.check_nodes(nodes)

    def check_nodes(self, nodes: Nodes) -> None:
        refused = [node for kind, alike in nodes.items() if not issubclass(kind, ALLOWED_NODES) for node in alike]
        self.check_each(refused, self.refuse)
        self.check_each(cast(list[ast.Name], nodes[ast.Name]), self.check_name)
        self.check_each(cast(list[ast.Attribute], nodes[ast.Attribute]), self.check_attribute)
        self.check_each(cast(list[ast.Call], nodes[ast.Call]), self.check_call)
        self.check_each(cast(list[ast.Expr], nodes[ast.Expr]), self.check_statement)

    def check_statement(self, node: ast.Expr) -> None:
        if isinstance(node.value, ast.Attribute) and (name := node.value.attr) in self.api["methods"]:
            self.report_attribute(node.value, f"This does nothing. To call it, write {name}().")

    def check_each[Node](self, nodes: list[Node], check: Callable[[Node], None]) -> None:
        for node in nodes:
            # Each suggestion costs time, and nobody reads more than a page of problems.
            if len(self.problems) > MOST_PROBLEMS:
                return
            check(node)

    def refuse(self, node: ast.AST) -> None:
        self.report(node, ADVICE.get(type(node), f"This syntax ({type(node).__name__}) is not allowed."))

    def check_entry_point(self, tree: ast.Module) -> None:
        entries = [node for node in tree.body if isinstance(node, ast.FunctionDef) and node.name == "run"]
        if not entries:
            self.add(1, "", 1, self.lines[0], "The script needs a function def run(robot): at its top level.")
        for entry in entries:
            given = [*entry.args.posonlyargs, *entry.args.args]
            if not given or len(given) - len(entry.args.defaults) > 1 or None in entry.args.kw_defaults:
                self.report(entry, "run must take one argument, the robot: def run(robot):")
            self.robot_names.update(argument.arg for argument in given[:1])

    def check_name(self, node: ast.Name) -> None:
        if node.id == "__name__":
            self.report(node, "__name__ is not available. Delete this block: run(robot) is called for you.")
        elif node.id == "robot" and node.id not in self.names:
            self.report(node, "robot is not defined here. Pass it in from run, as in def helper(robot):")
        elif node.id.startswith("__"):
            self.report(node, f"{node.id} is not allowed: names cannot start with two underscores.")
        elif node.id in self.api["methods"] and node.id not in self.names:
            self.report(node, f"{node.id} is not defined. Did you mean robot.{node.id}?")
        elif node.id not in self.names:
            hint = suggest(node.id, [*self.names, "True", "False", "None"])
            self.report(node, f"{node.id} is not defined, or not available in a behavior.{hint}")

    def check_attribute(self, node: ast.Attribute) -> None:
        name, methods = node.attr, self.api["methods"]
        is_robot = isinstance(node.value, ast.Name) and node.value.id in self.robot_names
        if name.startswith("_"):
            self.report_attribute(node, f"{name} is private, and not allowed.")
        elif not isinstance(node.ctx, ast.Load):
            self.report_attribute(node, "An attribute cannot be assigned. Use a variable or a dict.")
        elif name in methods:
            self.methods.add(name)
        elif is_robot:
            self.report_attribute(node, f"robot has no method {name}.{suggest(name, methods, 0.5)}")
        elif isinstance(node.value, ast.Name) and node.value.id in MODULES and name not in self.api["valueMethods"]:
            self.report_attribute(node, f"{node.value.id}.{name} is not available, since there are no modules.")
        elif name in self.api["resultFields"] and name not in self.api["valueMethods"]:
            self.report_attribute(node, f'A result is a dict. Write ["{name}"] in place of .{name}.')
        elif name not in self.api["valueMethods"]:
            hint = suggest(name, [*self.api["valueMethods"], *methods])
            self.report_attribute(node, f"The attribute {name} is not available in a behavior.{hint}")

    def check_call(self, node: ast.Call) -> None:
        callee = node.func
        if not isinstance(callee, ast.Attribute) or (method := callee.attr) not in self.api["methods"]:
            return
        if any(isinstance(arg, ast.Starred) for arg in node.args) or any(not k.arg for k in node.keywords):
            return
        named = {keyword.arg or "": keyword for keyword in node.keywords}
        bound, mistakes = bind(method, self.api["methods"][method], node.args, named)
        for culprit, message in mistakes:
            if culprit:
                self.report(culprit, message)
            else:
                self.report_attribute(callee, message)
        for parameter, given in bound.items():
            value = given.value if isinstance(given, ast.keyword) else given
            try:
                literal = to_json(literal_of(value))
            except (ValueError, TypeError):
                continue
            if complaint := self.check_argument(method, parameter, literal):
                self.report(value, complaint)

    def text_before(self, line: int, offset: int) -> str:
        """The syntax tree counts columns in UTF-8 bytes."""
        return self.lines[line - 1].encode()[:offset].decode(errors="ignore")

    def report(self, node: ast.AST, message: str) -> None:
        line, start = getattr(node, "lineno", 1), getattr(node, "col_offset", 0)
        is_one_line = getattr(node, "end_lineno", None) == line
        end = self.text_before(line, getattr(node, "end_col_offset", 0)) if is_one_line else self.lines[line - 1]
        self.add(line, self.text_before(line, start), line, end, message)

    def report_attribute(self, node: ast.Attribute, message: str) -> None:
        line = node.end_lineno or node.lineno
        end = self.text_before(line, node.end_col_offset or 0)
        self.add(line, end[: -len(node.attr)], line, end, message)

    def report_syntax(self, error: SyntaxError) -> None:
        line = min(error.lineno or 1, len(self.lines))
        text, start = self.lines[line - 1], max(0, (error.offset or 1) - 1)
        end = max(start + 1, (error.end_offset or 0) - 1) if error.end_lineno == line else len(text)
        self.add(line, text[:start], line, text[:end], f"{type(error).__name__}: {error.msg}")

    def add(self, line: int, before: str, end_line: int, through: str, message: str) -> None:
        column, end_column = (len(text.encode("utf-16-le")) // 2 + 1 for text in (before, through))
        self.problems.append(Problem(line=line, column=column, endLine=end_line, endColumn=end_column, message=message))


def check(source: str, api: Api, check_argument: ArgumentCheck) -> str:
    checker = Checker(source, api, check_argument)
    # The tree's thousands of nodes would set off the collector again and again, and none of them is garbage yet.
    gc.disable()
    with warnings.catch_warnings(action="ignore"):
        checker.run()
    gc.enable()
    problems = checker.problems
    return json.dumps(
        {
            "problems": problems[:MOST_PROBLEMS],
            "hasMore": len(problems) > MOST_PROBLEMS,
            "methods": sorted(checker.methods),
        }
    )
