"""Small things that are kept from one run to the next: the theme, and a tree half typed."""

from contextlib import suppress

from tutor.system.errors import TutorError
from tutor.system.records import RecordFolder

_PREFERENCES = RecordFolder("preferences", "preference", {"choice": str})


def remembered(name: str) -> str | None:
    with suppress(TutorError):
        return str(_PREFERENCES.read(_PREFERENCES.folder / f"{name}.json")["choice"])
    return None


def remember(name: str, choice: str) -> None:
    _PREFERENCES.write(_PREFERENCES.folder / f"{name}.json", {"choice": choice})
