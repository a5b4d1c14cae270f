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

from . import instrumentation, read_tracking, stand_ins, step_meter
from .call_graph import functions_in, name_of
from .errors import ImportFailure, InputRequested, Interruption

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
_STEPS_PER_STATEMENT = 20  # so that a very long script also counts as slow to load

imported_syntax_trees: list[Any] = []  # of the learner's other modules, as JSON data


def _names_bound_by(statement: ast.AST) -> set[str]:
    if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
        return {statement.name}
    names = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.split(".")[0])
    return names


def _is_main_block(statement: ast.If) -> bool:
    """Return whether this is `if __name__ == "__main__"`."""
    return isinstance(statement.test, ast.Compare) and name_of(statement.test.left) == "__name__"


def _statements_to_run(tree: ast.Module) -> Iterator[ast.stmt]:
    """Yield the top-level statements, except `while` loops and most of the main block.

    From the main block, only definitions and the variables that some function uses are taken.
    """
    names_in_functions = {
        node.id
        for function in functions_in(tree)
        for node in ast.walk(function)
        if isinstance(node, ast.Name)
    }
    for statement in tree.body:
        if isinstance(statement, ast.If) and _is_main_block(statement):
            for inner in statement.body:
                is_assignment = isinstance(inner, ast.Assign)
                is_needed = is_assignment and _names_bound_by(inner) & names_in_functions
                if is_needed or isinstance(inner, _DEFINITIONS):
                    yield inner
        elif isinstance(statement, ast.Import):  # so that one missing module costs no other
            for alias in statement.names:
                yield ast.copy_location(ast.Import([alias]), statement)
        elif not isinstance(statement, ast.While):
            yield statement


def _describe_failure(error: BaseException) -> str:
    """Return what a failed statement did, as words that can follow "line 3"."""
    if isinstance(error, InputRequested):
        return "asks for input"
    if isinstance(error, Interruption):
        return "was not run to its end"
    return f"raised {type(error).__name__}: {error!s:.100}"


class LearnerModule:
    """One of the learner's files, which can be loaded and then quickly reloaded."""

    def __init__(self, name: str, path: str, source: str) -> None:
        self.name = name
        self.path = path
        tree, self.is_python_2 = instrumentation.parse_source(source, path)
        if self.is_python_2:
            stand_ins.install_python_2()
        self.syntax_tree = instrumentation.syntax_tree_as_json(tree)
        self.unset_reasons: dict[str, str] = {}  # for each global, why it would be missing
        self.failed_star_imports: list[ImportFailure] = []
        self.steps_to_load = 0
        self._statements = [*_statements_to_run(instrumentation.instrument(tree))]
        # What a reload repeats: the statements that worked, and the stand-ins for the others.
        self._replay: list[CodeType | dict[str, Any]] = []
        for statement in tree.body:
            reason = f"line {statement.lineno} starts the code that sets it, which `check` skips"
            self.unset_reasons.update(dict.fromkeys(_names_bound_by(statement), reason))
        for node in ast.walk(tree):
            if isinstance(node, ast.Global):
                reason = f"the function that sets it, at line {node.lineno}, has not been run"
                self.unset_reasons.update(dict.fromkeys(node.names, reason))

    def load_into(self, module: ModuleType) -> None:
        """Run the top-level statements in this module, leaving out each one that fails."""
        importers_meter = step_meter.used, step_meter.limit, step_meter.on_visit
        module.__file__ = self.path
        step_meter.on_visit = step_meter.refuse_to_search
        for statement in self._statements:
            self._run_statement(statement, vars(module))
        step_meter.used, step_meter.limit, step_meter.on_visit = importers_meter

    def reload(self) -> ModuleType:
        """Return a new copy of the loaded module, with nothing left over from any call."""
        module = ModuleType(self.name)
        module.__file__ = self.path
        sys.modules[self.name] = module
        namespace = vars(module)
        for item in self._replay:
            if isinstance(item, dict):
                namespace.update(item)
            else:
                with suppress(Exception):
                    exec(item, namespace)
        return module

    def _supply(self, values: dict[str, Any], namespace: dict[str, Any]) -> None:
        """Define these globals on the program's behalf, now and at each reload."""
        namespace.update(values)
        self._replay.append(values)

    def _run_statement(self, statement: ast.stmt, namespace: dict[str, Any]) -> None:
        if isinstance(statement, ast.ImportFrom) and not namespace.get("__package__"):
            statement.level = 0
        if isinstance(statement, ast.ClassDef):
            bases = {base.id for base in statement.bases if isinstance(base, ast.Name)}
            unknown_bases = bases - namespace.keys() - vars(builtins).keys()
            self._supply({name: stand_ins.StandIn() for name in unknown_bases}, namespace)
        # An annotation may name what is not there, so none is evaluated.
        flags = __future__.annotations.compiler_flag
        code = compile(ast.Module([statement], []), self.path, "exec", flags, dont_inherit=True)
        step_meter.start(step_meter.STEPS_TO_SET_UP)
        try:
            exec(code, namespace)
        except BaseException as error:
            if isinstance(statement, (ast.Import, ast.ImportFrom)):
                self._supply(self._stand_ins_for_import(statement, error), namespace)
            reason = f"line {statement.lineno} {_describe_failure(error)}"
            self.unset_reasons.update(dict.fromkeys(_names_bound_by(statement), reason))
        else:
            self._replay.append(code)
            self.steps_to_load += _STEPS_PER_STATEMENT + step_meter.used

    def _stand_ins_for_import(self, statement: Any, error: BaseException) -> dict[str, Any]:
        """Return a stand-in for each name that a failed import would have defined."""
        name = getattr(statement, "module", None) or statement.names[0].name
        if isinstance(error, ModuleNotFoundError):
            failure = ImportFailure(f"{name}, which is not installed", is_installed=False)
        else:
            failure = ImportFailure(f"{name}, which {_describe_failure(error)}", is_installed=True)
        module = stand_ins.stand_in_for_module(name, failure)
        if isinstance(statement, ast.Import):
            return dict.fromkeys(_names_bound_by(statement), module)
        if statement.names[0].name == "*":
            self.failed_star_imports.append(failure)
            return dict(stand_ins.COURSE_NAMES, infinity=math.inf, inf=math.inf)
        return {
            alias.asname or alias.name: getattr(module, alias.name) for alias in statement.names
        }


class _LearnerModuleImporter:
    """An import hook that loads the modules in the learner's folder as it does their program."""

    def __init__(self, folder: str) -> None:
        self._folder = folder

    def find_spec(self, name: str, path: Any = None, *_: Any) -> ModuleSpec | None:
        if path is not None and not all(folder.startswith(self._folder) for folder in path):
            return None
        spec = PathFinder.find_spec(name, path or [self._folder])
        if spec is None or not spec.origin:
            return None
        if not spec.origin.endswith(".py") or "site-packages" in spec.origin:
            return None
        spec.loader = self  # type: ignore[assignment]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        path = str(module.__file__)
        with open(path, encoding="utf-8") as stream:  # as the tutor wrote its copy
            learner_module = LearnerModule(module.__name__, path, stream.read())
        imported_syntax_trees.append(learner_module.syntax_tree)
        learner_module.load_into(module)


def load_program(path: str, source: str) -> LearnerModule:
    """Load the learner's main file. Raises SyntaxError if it cannot be parsed."""
    folder = os.path.dirname(path)
    sys.path.insert(0, folder)
    sys.argv = [path]
    importer: Any = _LearnerModuleImporter(os.path.join(folder, ""))
    sys.meta_path.insert(sys.meta_path.index(PathFinder), importer)
    vars(builtins).update(
        {
            instrumentation.STEP_HOOK: step_meter.count_step,
            instrumentation.VISIT_HOOK: step_meter.count_visit,
            instrumentation.WHILE_HOOK: step_meter.count_while_iteration,
            instrumentation.OUTPUT_HOOK: read_tracking.paused,
            instrumentation.TYPE_HOOK: read_tracking.apparent_type,
        }
    )
    program = LearnerModule("checked", path, source)
    program.load_into(sys.modules.setdefault(program.name, ModuleType(program.name)))
    return program
