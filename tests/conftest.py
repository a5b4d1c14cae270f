import gc

import pytest
from hypothesis import HealthCheck, settings
from textual._context import active_app

from tests.support.lab import classroom  # noqa: F401
from tests.support.pilot import settle
from tests.support.screen import RUNNING
from tests.support.ssh import ssh  # noqa: F401

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Collect garbage as seldom as the tutor does, and never look at the test modules again."""
    gc.set_threshold(50_000)
    gc.freeze()


@pytest.fixture(autouse=True)
def own_state(tmp_path, monkeypatch):
    """Give every test an empty state folder and an ordinary terminal, and close its screens."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("TERM", "xterm-256color")
    for name in ("NO_COLOR", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    # After a key, Pilot sleeps until the processor seems idle. Asking the app is exact, and quick.
    monkeypatch.setattr("textual.app.wait_for_idle", lambda min_sleep: settle(active_app.get()))
    yield
    while RUNNING:
        RUNNING[-1].close()
