"""Loading a script's definitions, whatever else it does at its top level.

Each statement is run alone. One that fails, asks for input, starts a search or runs long is left
out, and an import that fails gives a stand-in. Modules beside the file are loaded likewise.
"""

from __future__ import annotations
import __future__

import ast
import builtins
import math
import os
import sys
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from types import CodeType, ModuleType
from typing import Any, Iterator

from . import meter, rewriting, stand_ins, watching
from .recursion import functions_in, name_of

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
_STEPS_A_STATEMENT = 20  # so that a very long script also counts as slow to load
outlines_beside: list[Any] = []


def _bound_by(statement: ast.AST) -> set[str]:
    if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
        return {statement.name}
    nodes = [*ast.walk(statement)]
    names = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return names | {n.asname or n.name.split(".")[0] for n in nodes if isinstance(n, ast.alias)}


def _is_main_block(statement: ast.stmt) -> bool:
    test = statement.test if isinstance(statement, ast.If) else None
    return isinstance(test, ast.Compare) and name_of(test.left) == "__name__"


def _needed(tree: ast.Module) -> Iterator[ast.stmt]:
    """From under `if __name__ == "__main__"`, only what the functions may look for."""
    free = {
        node.id
        for function in functions_in(tree)
        for node in ast.walk(function)
        if isinstance(node, ast.Name)
    }
    for statement in tree.body:
        if isinstance(statement, ast.If) and _is_main_block(statement):
            for inner in statement.body:
                is_wanted = isinstance(inner, ast.Assign) and _bound_by(inner) & free
                if is_wanted or isinstance(inner, _DEFINITIONS):
                    yield inner
        elif isinstance(statement, ast.Import):  # so that one missing module costs no other
            yield from (ast.copy_location(ast.Import([a]), statement) for a in statement.names)
        elif not isinstance(statement, ast.While):
            yield statement


def _why(error: BaseException) -> str:
    if isinstance(error, stand_ins.Asks):
        return "asks for input"
    if isinstance(error, meter.Stop):
        return "was not run to its end"
    return f"raised {type(error).__name__}: {error!s:.100}"


class Script:
    def __init__(self, name: str, path: str, source: str) -> None:
        self.name, self.path = name, path
        tree, self.is_python_2 = rewriting.parsed(source, path)
        if self.is_python_2:
            stand_ins.install_python_2()
        self.outline = rewriting.as_data(tree)
        self.unset: dict[str, str] = {}  # names that it would have set, and why it did not
        self.absent_stars: list[str] = []  # what `from ... import *` lacked
        self.steps = 0
        self._statements = [*_needed(rewriting.metered(tree))]
        self._kept: list[CodeType | dict[str, Any]] = []
        for statement in tree.body:
            reason = f"line {statement.lineno} begins the script's own run, which is left out"
            self.unset.update(dict.fromkeys(_bound_by(statement), reason))
        for node in ast.walk(tree):
            if isinstance(node, ast.Global):
                reason = f"line {node.lineno} sets it only in the script's own run"
                self.unset.update(dict.fromkeys(node.names, reason))

    def load(self, module: ModuleType) -> None:
        outer = meter.used, meter.limit, meter.on_visit
        module.__file__, meter.on_visit = self.path, meter.refuse_to_search
        for statement in self._statements:
            self._run(statement, vars(module))
        meter.used, meter.limit, meter.on_visit = outer

    def fresh(self) -> ModuleType:
        """The same again, with nothing left over from any call."""
        module = sys.modules[self.name] = ModuleType(self.name)
        module.__file__, namespace = self.path, vars(module)
        for kept in self._kept:
            if isinstance(kept, dict):
                namespace.update(kept)
            else:
                with suppress(Exception):
                    exec(kept, namespace)
        return module

    def _give(self, names: dict[str, Any], namespace: dict[str, Any]) -> None:
        namespace.update(names)
        self._kept.append(names)

    def _run(self, statement: ast.stmt, namespace: dict[str, Any]) -> None:
        if isinstance(statement, ast.ImportFrom) and not namespace.get("__package__"):
            statement.level = 0
        if isinstance(statement, ast.ClassDef):
            bases = {each.id for each in statement.bases if isinstance(each, ast.Name)}
            unknown = bases - namespace.keys() - vars(builtins).keys()
            self._give({name: stand_ins.Blank() for name in unknown}, namespace)
        # An annotation may name what is not there.
        lazy = __future__.annotations.compiler_flag
        code = compile(ast.Module([statement], []), self.path, "exec", lazy, dont_inherit=True)
        meter.start(meter.STEPS_TO_SET_UP)
        try:
            exec(code, namespace)
        except BaseException as error:
            if isinstance(statement, (ast.Import, ast.ImportFrom)):
                self._give(self._in_place_of(statement, error), namespace)
            reason = f"line {statement.lineno} {_why(error)}"
            self.unset.update(dict.fromkeys(_bound_by(statement), reason))
        else:
            self._kept.append(code)
            self.steps += _STEPS_A_STATEMENT + meter.used

    def _in_place_of(self, statement: Any, error: BaseException) -> dict[str, Any]:
        name = getattr(statement, "module", None) or statement.names[0].name
        is_absent = isinstance(error, ModuleNotFoundError)
        lack = f"{name}, which is not installed" if is_absent else f"{name}, which {_why(error)}"
        module = stand_ins.absent(name, lack)
        if isinstance(statement, ast.Import):
            return dict.fromkeys(_bound_by(statement), module)
        if statement.names[0].name == "*":
            self.absent_stars.append(lack)
            return dict(stand_ins.KNOWN, infinity=math.inf, inf=math.inf)
        return {a.asname or a.name: getattr(module, a.name) for a in statement.names}


class _Beside:
    """An import hook for the modules in the learner's folder."""

    def __init__(self, folder: str) -> None:
        self._folder = folder

    def find_spec(self, name: str, path: Any = None, *_: Any) -> ModuleSpec | None:
        if path is not None and not all(each.startswith(self._folder) for each in path):
            return None
        spec = PathFinder.find_spec(name, path or [self._folder])
        origin = (spec and spec.origin) or ""
        if not spec or not origin.endswith(".py") or "site-packages" in origin:
            return None
        spec.loader = self  # type: ignore[assignment]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        path = str(module.__file__)
        with open(path, encoding="utf-8") as stream:  # as the tutor wrote its copy
            script = Script(module.__name__, path, stream.read())
        outlines_beside.append(script.outline)
        script.load(module)


def load(path: str, source: str) -> Script:
    folder = os.path.dirname(path)
    sys.path.insert(0, folder)
    sys.argv = [path]
    hook: Any = _Beside(os.path.join(folder, ""))
    sys.meta_path.insert(sys.meta_path.index(PathFinder), hook)
    vars(builtins).update(
        {
            rewriting.STEP: meter.step,
            rewriting.VISIT: meter.visit,
            rewriting.TURN: meter.turn,
            rewriting.ASIDE: watching.aside,
            rewriting.TYPE: watching.type_of,
        }
    )
    script = Script("checked", path, source)
    script.load(sys.modules.setdefault(script.name, ModuleType(script.name)))
    return script
