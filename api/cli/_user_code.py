"""Runs the Python that a command line names: `--import MODULE`, and `file.py:name` for a graph.

Nothing else makes the command run a user's code. A graph file never does.
"""

from __future__ import annotations

import importlib
import importlib.util
import inspect
import os
import re
import sys
import sysconfig
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from headrace.engine.building.graph import Graph
from headrace.engine.running.model import Model
from headrace.engine.tracing.concrete import ConcreteFunction
from headrace.engine.tracing.function import Function
from headrace.graphs.formats.common.detect import SUFFIXES
from headrace.graphs.support.errors import (
    InvalidArgumentError,
    NotFoundError,
    OpError,
    UnknownError,
)
from headrace.graphs.support.files import file_errors
from headrace.graphs.support.messages import brief, suggestion

_DOTTED = re.compile(r"[^\W\d]\w*(\.[^\W\d]\w*)*")
_INSTALLED = {"site-packages", "dist-packages"}
_KINDS = (
    "an hr.Graph, a networkx graph, a concrete function, or a function of no arguments that gives "
    "one"
)


class CodeName(NamedTuple):
    """A GRAPH argument that names a value in a module or in a `.py` file."""

    module: str
    name: str

    @classmethod
    def parse(cls, text: str) -> CodeName | None:
        """None if the text is a path. So is `graph.pb:x`, which must not import a `graph.py`."""
        module, _, name = text.rpartition(":")
        if os.path.exists(text) or not _DOTTED.fullmatch(name):
            return None
        is_path = os.path.isfile(module) or any(
            Path(part).suffix.lower() in SUFFIXES for part in (module, name)
        )
        is_code = module.endswith(".py") or (_DOTTED.fullmatch(module) and not is_path)
        return cls(module, name) if is_code else None


def load_graph(code: CodeName) -> Graph:
    value: Any = import_code(code.module)
    where = f"{code.module}:{code.name}"
    for part in code.name.split("."):
        with _users_errors(code.module):
            found = hasattr(value, part)
        if not found:
            names = [name for name in dir(value) if not name.startswith("_")]
            raise NotFoundError(f"{code.module} has no {part!r}{suggestion(part, names)}")
        value = getattr(value, part)
    if callable(value) and not isinstance(value, (ConcreteFunction, Function, Model)):
        _refuse_parameters(value, where)
        with _users_errors(code.module):
            value = value()
        where += "()"
    with _users_errors(where):
        graph = _as_graph(value)
    if graph is None:
        raise InvalidArgumentError(f"{where} is {brief(value)}, and must be {_KINDS}")
    return graph


def _refuse_parameters(function: Any, where: str) -> None:
    try:
        inspect.signature(function).bind()
    except (TypeError, ValueError):
        raise InvalidArgumentError(f"{where} needs arguments, and must be {_KINDS}") from None


def _as_graph(value: Any) -> Graph | None:
    if isinstance(value, Function):
        try:
            value = value.get_concrete_function()
        except TypeError as error:
            if "missing a required" not in str(error):
                raise
            raise InvalidArgumentError(
                "the types of its arguments are not known: give it an input_signature, or name "
                "the result of its get_concrete_function(...)"
            ) from None
    if isinstance(value, ConcreteFunction):
        value.graph.set_signatures({value.name: value.signature_def()})
    if isinstance(value, (ConcreteFunction, Model)):
        return value.graph
    if hasattr(value, "is_directed"):
        return Graph.from_networkx(value)
    return value if isinstance(value, Graph) else None


def import_code(target: str) -> ModuleType:
    """Import a module by its name, looking in the current folder first, or a `.py` file."""
    if target.endswith(".py"):
        return _import_file(target)
    if not _DOTTED.fullmatch(target):
        raise InvalidArgumentError(f"{brief(target)} is not a module's name or a .py file")
    _search_first(Path.cwd())
    with _users_errors(target):
        try:
            return importlib.import_module(target)
        except ModuleNotFoundError as error:
            # Another name is that of a module which the user's own code imports.
            if not f"{target}.".startswith(f"{error.name}."):
                raise
    raise NotFoundError(f"there is no module {target!r} here, or among the installed packages")


def _import_file(given: str) -> ModuleType:
    """As Python runs a script, but once only, and not as `__main__`."""
    path = Path(given).expanduser().resolve()
    name = path.stem.replace(".", "_")
    while (module := sys.modules.get(name)) is not None:
        if Path(getattr(module, "__file__", None) or "").resolve() == path:
            return module
        name += "_"
    with file_errors(given):
        source = path.read_bytes()
    _search_first(path.parent)
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    try:
        with _users_errors(given):
            exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except BaseException:
        del sys.modules[name]
        raise
    # Dask's workers may not have the file, so its ops travel as those of a script do.
    if importlib.util.find_spec("cloudpickle"):
        importlib.import_module("cloudpickle").register_pickle_by_value(module)
    return module


def _search_first(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))


@contextmanager
def _users_errors(where: str) -> Iterator[None]:
    """Turn a failure into one message with the user's line, and keep prints out of the results."""
    arguments, sys.argv = sys.argv, [where]
    try:
        with redirect_stdout(sys.stderr):
            yield
    except SyntaxError as error:
        line = _line(error.filename, error.lineno) if error.filename else _failing_line(error)
        raise InvalidArgumentError(f"{line or where}: SyntaxError: {error.msg}") from None
    except (Exception, SystemExit) as error:
        kind = "" if isinstance(error, OpError) else f"{type(error).__name__}: "
        text = f"{kind}{error}".removesuffix(": ")
        raise UnknownError(f"{_failing_line(error) or where}: {text}") from None
    finally:
        sys.argv = arguments


def _failing_line(error: BaseException) -> str | None:
    """The innermost line that is not headrace's, Python's or an installed package's."""
    stdlib = sysconfig.get_path("stdlib")
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        file = frame.f_code.co_filename
        is_library = file.startswith(stdlib) or bool(_INSTALLED & {*Path(file).parts})
        if package != "headrace" and not is_library and os.path.isfile(file):
            return _line(file, number)
    return None


def _line(file: str, number: int | None) -> str:
    return f"{file.removeprefix(os.path.join(os.getcwd(), ''))}:{number}"
