"""The version of the code that decides a call's result, and of no other code.

A fit that took hours should outlive a change to a report or to a comment, and never a change to its model.
"""

import ast
import dataclasses
import hashlib
import os
import sys
from collections.abc import Iterator
from functools import cache, partial
from importlib.metadata import version
from importlib.util import resolve_name
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
_NO_EFFECT = {"wuglab", "wuglab.errors", "wuglab.progress"}
_NUMERICAL_LIBRARIES = {"numpy", "torch"}


def modules_of(value: object) -> frozenset[str]:
    """The modules that define a call's function and its settings, such as a learner."""
    if isinstance(value, partial):
        return modules_of((value.func, *value.args, *value.keywords.values()))
    if isinstance(value, tuple):
        return frozenset().union(*map(modules_of, value))
    if dataclasses.is_dataclass(value):
        return modules_of(tuple(vars(value).values())) | {type(value).__module__}
    return frozenset([value.__module__] if callable(value) else [])


def source_version(modules: frozenset[str]) -> str:
    """A hash of the code of these modules, and of all that they import from wuglab."""
    sources = [_read(name)[0] for name in sorted(_closure(modules)) if _is_ours(name)]
    return hashlib.sha256("".join(sources).encode()).hexdigest()


def code_version(modules: frozenset[str]) -> str:
    """`source_version`, with any of the user's own modules and the releases of the numerical libraries."""
    libraries = {name.partition(".")[0] for name in _closure(modules)} & _NUMERICAL_LIBRARIES
    foreign = [_foreign_version(name) for name in sorted(modules) if not _is_ours(name)]
    return " ".join([source_version(modules), *foreign, *map(_release, sorted(libraries))])


@cache
def _release(library: str) -> str:
    return f"{library}={version(library)}"


def _foreign_version(name: str) -> str:
    """A learner of the user's counts by its file. One typed into a notebook has none, and is never reused."""
    file = getattr(sys.modules.get(name), "__file__", None)
    source = Path(file).read_bytes() if file and Path(file).is_file() else os.urandom(16)
    return hashlib.sha256(source).hexdigest()


def _is_ours(name: str) -> bool:
    return name.partition(".")[0] == "wuglab" and name not in _NO_EFFECT


def _closure(modules: frozenset[str]) -> set[str]:
    found: set[str] = set()
    waiting = list(modules)
    while waiting:
        name = waiting.pop()
        if name not in found:
            found.add(name)
            waiting += _read(name)[1] if _is_ours(name) else []
    return found


@cache
def _read(name: str) -> tuple[str, list[str]]:
    """A module's code, free of comments, docstrings and layout, and all it imports, even lazily."""
    base = PACKAGE.joinpath(*name.split(".")[1:])
    path = base / "__init__.py" if base.is_dir() else base.with_suffix(".py")
    if not path.is_file():  # `from module import name` named a function or a class.
        return "", []
    tree = _DropDocstrings().visit(ast.parse(path.read_bytes()))
    package = name if base.is_dir() else name.rpartition(".")[0]
    return ast.unparse(tree), list(_imports(tree, package))


class _DropDocstrings(ast.NodeTransformer):
    def visit_Expr(self, node: ast.Expr) -> ast.Expr | None:
        return None if isinstance(node.value, ast.Constant) else node


def _imports(tree: ast.AST, package: str) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (module, *(f"{module}.{alias.name}" for alias in node.names))
