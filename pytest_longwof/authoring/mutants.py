"""Small changes to a reference, of the kind that a careless solver makes."""

import ast
import copy
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from random import Random
from typing import Any

from pytest_longwof.core import files
from pytest_longwof.core.records import Reply
from pytest_longwof.core.text import one_line
from pytest_longwof.models.replay import reference_reply
from pytest_longwof.tasks.manifest import Answer
from pytest_longwof.tasks.task import Task


def _both_ways(*pairs: tuple[Any, Any]) -> dict[Any, Any]:
    return dict(pairs) | {new: old for old, new in pairs}


_OPERATORS = _both_ways(
    (ast.Lt, ast.LtE),
    (ast.Gt, ast.GtE),
    (ast.Eq, ast.NotEq),
    (ast.In, ast.NotIn),
    (ast.Is, ast.IsNot),
    (ast.Add, ast.Sub),
    (ast.Mult, ast.Div),
    (ast.And, ast.Or),
) | {ast.FloorDiv: ast.Mult, ast.Mod: ast.FloorDiv}
_BUILTINS = _both_ways(("min", "max"), ("any", "all")) | {"sorted": "list"}
_ROUNDING = _both_ways(("floor", "ceil"), ("ROUND_HALF_UP", "ROUND_HALF_EVEN"))
# Changing these says nothing of the task's rules.
_PLUMBING = re.compile(r"add_argument|ArgumentParser|mkdir|makedirs|dataclass|lru_cache")
_SQL = _both_ways(
    ("<", "<="), (">", ">="), ("+", "-"), ("and", "or"), ("min", "max"), ("asc", "desc")
) | {"<>": "=", "!=": "=", "=": "<>", "left join": "join", "union all": "union", "distinct": ""}
_SHELL = _both_ways(
    ("-lt", "-le"), ("-gt", "-ge"), ("-eq", "-ne"), ("-z", "-n"), ("+", "-"), ("&&", "||")
) | _both_ways(("head", "tail"), ("continue", "break"))
_TOKENS = {
    ".sql": (_SQL, r"(?is)--[^\n]*|/\*.*?\*/|'[^']*'|left join|union all|[<>!=]+|[-+]|[\w.]+"),
    ".sh": (_SHELL, r"(?<!\S)#.*|'[^']*'|(?<!\S)(?:-?\w+|[-+]|&&|\|\|)(?![^\s;)])"),
}


@dataclass(frozen=True)
class Mutant:
    change: str
    reply: Reply


@dataclass(frozen=True)
class _Edit:
    """A span of a file's UTF-8 bytes, and what takes its place."""

    start: int
    end: int
    new: str


def sample_mutants(task: Task, most: int, seed: str) -> list[Mutant]:
    """Return up to `most` mutants of the reference, the same ones for the same seed."""
    reference, chance = reference_reply(task), Random(f"{seed}/{task.id}")
    handed_in = reference.files or {}
    given = {files.decode(data) for data in files.read_folder(task.data).values()}
    texts = {name: files.decode(data) for name, data in handed_in.items()}
    pool: list[tuple[str, _Edit] | Mutant] = [
        (name, edit)
        for name, text in texts.items()
        if text not in given  # a file of a given code base that the task leaves as it is
        for edit in _edits(name, text)
    ]
    if answer := task.manifest.answer:
        for value in _other_answers(answer):
            text = reference.text.replace(f"ANSWER: {answer.value}", f"ANSWER: {value}", 1)
            pool.append(Mutant(f"answer {answer.value} -> {value}", Reply(text, files=handed_in)))

    def made(name: str, edit: _Edit) -> Mutant:
        source = texts[name].encode()
        before, old = source[: edit.start], source[edit.start : edit.end].decode()
        changed = {name: before + edit.new.encode() + source[edit.end :]}
        line = before.count(b"\n") + 1
        change = f"reference/{name}:{line}: {one_line(old, 70)} -> {one_line(edit.new, 70)}"
        return Mutant(change, Reply(reference.text, files=handed_in | changed))

    picked = (pool[i] for i in sorted(chance.sample(range(len(pool)), min(most, len(pool)))))
    return [each if isinstance(each, Mutant) else made(*each) for each in picked]


def _other_answers(answer: Answer) -> list[str]:
    value = answer.value
    if answer.choices:
        return [choice for choice in answer.choices if choice.lower() != value.lower()]
    others = [
        f"{value[: found.end() - 1]}{digit}{value[found.end() :]}"
        for found in re.finditer(r"\d[\d.]*\d|\d", value)
        for digit in (int(found[0][-1]) - 1, int(found[0][-1]) + 1)
        if 0 <= digit <= 9
    ]
    return others or [value[:-1]]


def _edits(name: str, text: str) -> Iterator[_Edit]:
    suffix = PurePosixPath(name).suffix.lower()
    if suffix == ".py":
        yield from _python_edits(text)
    elif suffix in _TOKENS:
        swaps, pattern = _TOKENS[suffix]
        for found in re.finditer(pattern, text):
            word = found[0].lower()
            new = str(int(word) + 1) if re.fullmatch("[0-9]{1,30}", word) else swaps.get(word)
            if new is not None:
                start = len(text[: found.start()].encode())
                yield _Edit(start, start + len(found[0]), new)


def _python_edits(text: str) -> Iterator[_Edit]:
    try:
        tree = ast.parse(text)
    except (SyntaxError, ValueError):  # for another Python, which the task's image may hold
        return
    starts = [0, 0, *(found.end() for found in re.finditer(b"\n", text.encode()))]
    for node in _logic(tree):
        for changed in _changes(node):
            new = ast.unparse(changed)
            if isinstance(node, ast.BinOp | ast.BoolOp | ast.UnaryOp):
                new = f"({new})"  # the new operator may bind less tightly
            end = starts[node.end_lineno] + node.end_col_offset
            yield _Edit(starts[node.lineno] + node.col_offset, end, new)


def _logic(node: ast.AST) -> Iterator[Any]:
    """Walk a tree, but not its annotations, messages, patterns and plumbing."""
    if isinstance(node, ast.JoinedStr | ast.Raise | ast.Assert | ast.pattern):
        return
    if isinstance(node, ast.Call) and _PLUMBING.search(ast.unparse(node.func)):
        return
    if isinstance(node, ast.Compare) and ast.unparse(node.left) == "__name__":
        return
    yield node
    notes = (getattr(node, "annotation", None), getattr(node, "returns", None))
    for child in ast.iter_child_nodes(node):
        if child not in notes:
            yield from _logic(child)


def _changes(node: ast.AST) -> Iterator[ast.AST]:
    def but(**fields: object) -> ast.AST:
        changed = copy.copy(node)
        vars(changed).update(fields)
        return changed

    match node:
        case ast.Compare(ops=ops):
            for i, op in enumerate(ops):
                yield but(ops=[*ops[:i], _OPERATORS[type(op)](), *ops[i + 1 :]])
        case ast.BinOp(op=sign) | ast.BoolOp(op=sign) | ast.AugAssign(op=sign):
            if type(sign) in _OPERATORS and not _is_path(node):
                yield but(op=_OPERATORS[type(sign)]())
        case ast.UnaryOp(op=ast.Not() | ast.USub(), operand=operand):
            yield operand
        case ast.Constant(value=bool(truth)):
            yield ast.Constant(not truth)
        case ast.Constant(value=int(number) | float(number)):
            yield ast.Constant(number + 1)
        case ast.Name(id=name, ctx=ast.Load()) if name in _BUILTINS:
            yield but(id=_BUILTINS[name])
        case ast.Attribute(attr=name, ctx=ast.Load()) if name in _ROUNDING:
            yield but(attr=_ROUNDING[name])
        case ast.Name(id="ROUND_HALF_UP" | "ROUND_HALF_EVEN" as name, ctx=ast.Load()):
            yield ast.Constant(_ROUNDING[name])  # decimal's modes are their own names
        case ast.Break() | ast.Continue():
            yield ast.Pass()


def _is_path(node: ast.AST) -> bool:
    right = getattr(node, "right", None)
    return isinstance(right, ast.JoinedStr) or isinstance(getattr(right, "value", None), str)
