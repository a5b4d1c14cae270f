"""What takes the place of a library that is missing, of a window, and of the keyboard."""

from __future__ import annotations

import builtins
import math
import os
import random
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType, SimpleNamespace
from typing import Any, NoReturn

from .meter import Stop

_WINDOWS = ("pygame", "tkinter", "Tkinter", "customtkinter", "turtle", "matplotlib", "PyQt5")
_WIDGETS = ("Tk", "Frame", "Button", "Label", "Canvas", "StringVar")
_OPERATORS = "add sub mul truediv floordiv mod or and xor pow"
is_loading = True


class Missing(Stop):
    """Its argument says what is missing."""


class Asks(Stop):
    pass


class NotWritten(Stop):
    pass


class Blank:
    """It lets anything be done with it. Once loading is over, one with a `lack` stops the search
    instead, since no result could be trusted."""

    def __init__(self, lack: str = "") -> None:
        self.__dict__["_lack"] = lack

    def _used(self, *_: Any, **__: Any) -> Blank:
        if self._lack and not is_loading:
            raise Missing(self._lack)
        return self

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return math.inf if name.lower() in ("inf", "infinity") else self

    def __call__(self, *arguments: Any, **_: Any) -> Any:
        self._used()
        is_decorating = len(arguments) == 1 and hasattr(arguments[0], "__qualname__")
        return arguments[0] if is_decorating else self

    def __mro_entries__(self, bases: object) -> tuple[type, ...]:
        return (type("Base", (), {"__init__": lambda *_, **__: None}),)

    def __iter__(self) -> Any:
        self._used()
        return iter(())

    def __bool__(self) -> bool:
        self._used()
        return False

    def __eq__(self, other: object) -> bool:
        return self._used() is other

    def __hash__(self) -> int:
        self._used()
        return 0

    def __index__(self) -> int:
        self._used()
        return 0


for _name in (
    *(prefix + each for each in _OPERATORS.split() for prefix in ("", "r")),
    *("neg", "lt", "le", "gt", "ge", "getitem", "setitem", "enter", "exit"),
):
    setattr(Blank, f"__{_name}__", Blank._used)


def _raising(error: type[BaseException]) -> Any:
    def stop(*_: Any, **__: Any) -> NoReturn:
        raise error

    return stop


class _Agent:
    def __init__(self, index: int = 0) -> None:
        self.index = index


# What the courses' own modules give a search. Learners hand in their file without them.
_COMPASS = {name.upper(): name for name in ("North", "South", "East", "West", "Stop")}
KNOWN: dict[str, Any] = {
    "Agent": _Agent,
    "Directions": SimpleNamespace(**_COMPASS),
    "raiseNotDefined": _raising(NotWritten),
    "raise_not_defined": _raising(NotWritten),
    "lookup": lambda name, namespace: namespace.get(name),
    "argmax": lambda things, key: max(things, key=key),
    "argmin": lambda things, key: min(things, key=key),
}


class _Absent(Blank):
    def __getattr__(self, name: str) -> Any:
        return KNOWN[name] if name in KNOWN else super().__getattr__(name)


def absent(module: str, lack: str) -> Blank:
    is_a_courses = module.rpartition(".")[2] in ("game", "util", "utils", "utils4e")
    return _Absent(lack) if is_a_courses else Blank(lack)


class _Windowless:
    """An import hook: no window opens, whether or not its library is installed."""

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        loader: Any = self
        return ModuleSpec(name, loader, is_package=True) if name.split(".")[0] in _WINDOWS else None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(__getattr__=Blank().__getattr__, __all__=_WIDGETS)


def install() -> None:
    asks = _raising(Asks)
    hook: Any = _Windowless()
    sys.meta_path.insert(0, hook)
    vars(sys)["stdin"] = SimpleNamespace(read=asks, readline=asks, readlines=asks, isatty=bool)
    vars(builtins)["input"] = asks
    vars(os)["system"] = lambda command: 0  # it only ever clears the screen
    vars(random)["seed"] = lambda *_: None


def install_python_2() -> None:
    vars(builtins).update(xrange=range, raw_input=input)
    vars(sys)["maxint"] = sys.maxsize
