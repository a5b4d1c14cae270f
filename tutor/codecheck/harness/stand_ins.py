"""What takes the place of a library that is missing, of a window, and of the keyboard."""

from __future__ import annotations

import builtins
import math
import os
import random
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType, SimpleNamespace
from typing import Any, Callable, NoReturn

from .errors import ImportFailure, InputRequested, ModuleMissing, StarterNotFinished

_GUI_LIBRARIES = ("pygame", "tkinter", "Tkinter", "customtkinter", "turtle", "matplotlib", "PyQt5")
_WIDGETS = ("Tk", "Frame", "Button", "Label", "Canvas", "StringVar")
_COURSE_MODULES = ("game", "util", "utils", "utils4e")
_BINARY_OPERATORS = ("add", "sub", "mul", "truediv", "floordiv", "mod", "or", "and", "xor", "pow")
_OTHER_OPERATORS = ("neg", "lt", "le", "gt", "ge", "getitem", "setitem", "enter", "exit")

is_loading = True  # False while a search runs


class StandIn:
    """An object that lets anything be done with it.

    One that stands for a failed import raises ModuleMissing if a search uses it, since no result
    could then be trusted.
    """

    def __init__(self, failure: ImportFailure | None = None) -> None:
        self.__dict__["_import_failure"] = failure

    def _on_use(self, *_: Any, **__: Any) -> StandIn:
        if self._import_failure and not is_loading:
            raise ModuleMissing(self._import_failure)
        return self

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return math.inf if name.lower() in ("inf", "infinity") else self

    def __call__(self, *arguments: Any, **_: Any) -> Any:
        self._on_use()
        is_decorating = len(arguments) == 1 and hasattr(arguments[0], "__qualname__")
        return arguments[0] if is_decorating else self

    def __mro_entries__(self, bases: object) -> tuple[type, ...]:
        return (type("Base", (), {"__init__": lambda *_, **__: None}),)

    def __iter__(self) -> Any:
        self._on_use()
        return iter(())

    def __bool__(self) -> bool:
        self._on_use()
        return False

    def __eq__(self, other: object) -> bool:
        return self._on_use() is other

    def __hash__(self) -> int:
        self._on_use()
        return 0

    def __index__(self) -> int:
        self._on_use()
        return 0


for _operator in (*_BINARY_OPERATORS, *_OTHER_OPERATORS):
    setattr(StandIn, f"__{_operator}__", StandIn._on_use)
for _operator in _BINARY_OPERATORS:
    setattr(StandIn, f"__r{_operator}__", StandIn._on_use)


def _function_that_raises(error: type[BaseException]) -> Callable[..., NoReturn]:
    def stop(*_: Any, **__: Any) -> NoReturn:
        raise error

    return stop


class _Agent:
    def __init__(self, index: int = 0) -> None:
        self.index = index


_DIRECTIONS = {name.upper(): name for name in ("North", "South", "East", "West", "Stop")}
# What the courses' own modules give a search. Learners hand in their file without them.
COURSE_NAMES: dict[str, Any] = {
    "Agent": _Agent,
    "Directions": SimpleNamespace(**_DIRECTIONS),
    "raiseNotDefined": _function_that_raises(StarterNotFinished),
    "raise_not_defined": _function_that_raises(StarterNotFinished),
    "lookup": lambda name, namespace: namespace.get(name),
    "argmax": lambda things, key: max(things, key=key),
    "argmin": lambda things, key: min(things, key=key),
}


class _CourseModule(StandIn):
    def __getattr__(self, name: str) -> Any:
        return COURSE_NAMES[name] if name in COURSE_NAMES else super().__getattr__(name)


def stand_in_for_module(name: str, failure: ImportFailure) -> StandIn:
    """Return a stand-in for a module that failed to import. A course's module has COURSE_NAMES."""
    is_course_module = name.rpartition(".")[2] in _COURSE_MODULES
    return _CourseModule(failure) if is_course_module else StandIn(failure)


class _GuiImporter:
    """An import hook that replaces GUI libraries, installed or not, so that no window opens."""

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        if name.split(".")[0] not in _GUI_LIBRARIES:
            return None
        loader: Any = self
        return ModuleSpec(name, loader, is_package=True)

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(__getattr__=StandIn().__getattr__, __all__=_WIDGETS)


def install() -> None:
    """Replace GUI libraries, the keyboard, `os.system` and `random.seed` in this process."""
    importer: Any = _GuiImporter()
    sys.meta_path.insert(0, importer)
    refuse = _function_that_raises(InputRequested)
    vars(sys)["stdin"] = SimpleNamespace(
        read=refuse, readline=refuse, readlines=refuse, isatty=bool
    )
    vars(builtins)["input"] = refuse
    vars(os)["system"] = lambda command: 0  # it only ever clears the screen
    vars(random)["seed"] = lambda *_: None


def install_python_2() -> None:
    """Define the names that only Python 2 has."""
    vars(builtins).update(xrange=range, raw_input=input)
    vars(sys)["maxint"] = sys.maxsize
