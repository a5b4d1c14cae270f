"""What a program that is checked can and cannot do. Each target is made by the test itself."""

import errno
import os
import signal
import socket
import subprocess
import sys
import tempfile
import textwrap
import time
from functools import partial
from pathlib import Path, PurePosixPath

import landlockpy
import pytest

from tests.support.checking import MINIMAX, bundle, findings_for, rows, verdict, verdicts
from tests.support.planted import changed
from tests.support.sampling import sampled
from tests.support.terminal import PATIENCE, TUTOR, Terminal, run
from tutor.codecheck.sandbox.process import Interpreter, LearnerProgram, ProgramProcess

WAITS_FOREVER = """
import signal, threading
def stay():
    signal.setitimer(signal.ITIMER_REAL, 0)
    open("began", "w")
    threading.Event().wait()
stay()
"""
WITHOUT_LANDLOCK = [
    sys.executable,
    "-c",
    "import errno, seccompy; rules = seccompy.Filter(); "
    "rules.errno('landlock_create_ruleset', errno.ENOSYS); rules.load(); import tutor.__main__",
]


def succeeds(action, is_confined=True):
    """Return whether these statements run without an error at a program's top level."""
    # The top level is run twice, and the action must be tried only once.
    source = f"import os, sys\ndef act():\n{textwrap.indent(action, '    ')}\n    sys.acted = 1\n"
    source += "hasattr(sys, 'acted') or act()\nok = sys.acted"
    mine = LearnerProgram(PurePosixPath("mine.py"), source, {PurePosixPath("own.txt"): "mine"})
    with ProgramProcess(mine, Interpreter(is_confined=is_confined)) as process:
        return "ok" in process.load()["constants"]


@pytest.fixture(params=["this Landlock", "the first Landlock"])
def any_landlock(request, monkeypatch):
    """Run a test under Landlock's first version too, which ignores truncation and the network."""
    if request.param == "the first Landlock":
        rights = landlockpy.AccessFS(landlockpy.AccessFS.REFER - 1)
        first = partial(landlockpy.Ruleset, handled_fs=rights, handled_net=0)
        monkeypatch.setattr(landlockpy, "Ruleset", first)


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    """Return the folder in which `check` makes its temporary ones."""
    folder = tmp_path / "temporary"
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


@pytest.mark.parametrize(
    "action",
    sampled(
        [
            "open(KEY).read()",
            "os.listdir(FOLDER)",
            "open(KEY, 'a').write('x')",
            "open(FOLDER + '/new.txt', 'w')",
            "os.remove(KEY)",
            "os.rename(KEY, FOLDER + '/moved.txt')",
            "os.truncate(KEY, 0)",
            "os.open(KEY, os.O_ACCMODE | os.O_TRUNC)",
            "os.chmod(KEY, 0o777)",
            "os.utime(KEY, (0, 0))",
            "os.link(KEY, FOLDER + '/link')",
            "os.symlink(KEY, 'link'); open('link').read()",
            "import shutil; shutil.rmtree(FOLDER)",
        ],
        every=4,
    ),
)
def test_the_teachers_files_are_out_of_reach(action, any_landlock):
    key = Path(bundle({"key.txt": "answers"}, "keys"), "key.txt").absolute()
    before = key.stat()
    action = f"KEY, FOLDER = {str(key)!r}, {str(key.parent)!r}\n{action}"
    assert not succeeds(action)
    assert key.stat() == before and os.listdir("keys") == ["key.txt"]
    assert succeeds(action, is_confined=False)


@pytest.mark.parametrize(
    ("family", "kind"),
    sampled([("INET", "STREAM"), ("INET", "DGRAM"), ("UNIX", "STREAM")], every=3),
)
def test_the_network_is_out_of_reach(family, kind, any_landlock):
    family, kind = int(getattr(socket, f"AF_{family}")), int(getattr(socket, f"SOCK_{kind}"))
    with socket.socket(family, kind) as server:
        server.bind(("127.0.0.1", 0) if family == socket.AF_INET else "")
        if kind == socket.SOCK_STREAM:
            server.listen()
        action = f"import socket; socket.socket({family}, {kind}).connect({server.getsockname()!r})"
        assert not succeeds(action) and succeeds(action, is_confined=False)


@pytest.mark.parametrize(
    "action",
    sampled(
        [
            "os.kill(PID, 0)",
            "open(f'/proc/{PID}/environ').read()",
            "os.setpriority(os.PRIO_PROCESS, PID, 19)",
            "import resource; resource.prlimit(PID, resource.RLIMIT_CORE, (0, 0))",
            "import fcntl; fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, PID)",
            "os.fork() or os._exit(0)",
            "import subprocess; subprocess.run([sys.executable, '-c', ''], check=True)",
        ],
        every=5,
    ),
)
def test_other_processes_are_out_of_reach(action, any_landlock):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as other:
        action = f"PID = {other.pid}\n{action}"
        assert not succeeds(action) and succeeds(action, is_confined=False)


def test_the_teachers_variables_are_not_passed_on(monkeypatch):
    monkeypatch.setenv("GRADEBOOK_TOKEN", "secret")
    assert succeeds("assert 'GRADEBOOK_TOKEN' not in os.environ")
    assert succeeds("assert os.path.expanduser('~') == os.getcwd()")


@pytest.mark.parametrize(
    "action",
    [
        "assert open('own.txt').read() == 'mine'",
        "import numpy; assert numpy.linalg.det(numpy.eye(2)) == 1",
        "os.makedirs('a/b'); open('a/b/c', 'w').write('x'); import shutil; shutil.rmtree('a')",
        "import pathlib; pathlib.Path('log').touch(); os.rename('log', 'old')",
        "import tempfile; tempfile.NamedTemporaryFile().write(b'x')",
        "import threading; t = threading.Thread(target=print); t.start(); t.join()",
        "import decimal, hashlib, logging, sqlite3, uuid, zlib; uuid.uuid4(); os.cpu_count()",
    ],
)
def test_ordinary_things_still_work(action):
    assert succeeds(action)


@pytest.mark.parametrize("paths", [["mine.py"], ["mine.py", "other.py"], ["."]])
def test_a_script_that_clears_its_output_folder_harms_nothing(paths, temporary):
    bundle({"marks.txt": "kept"}, "output")
    for name in ("mine.py", "other.py"):
        Path(name).write_text(f"import shutil\nshutil.rmtree('output')\n{MINIMAX}")
    run("check", *paths)
    assert Path("output/marks.txt").read_text() == "kept" and not os.listdir(temporary)


@pytest.mark.parametrize("paths", [["class"], ["class/ada.py", "class/bob.py"]])
def test_a_classmates_answer_cannot_be_imported(paths):
    bundle({"ada.py": "from bob import minimax", "bob.py": MINIMAX})
    assert [(row["id"], row["score"]) for row in rows(*paths)] == [("ada", ""), ("bob", "100")]


def test_one_file_is_given_only_the_modules_that_it_imports():
    files = {"mine.py": "from lib.a import one\n", "lib/a.py": "from . import b\none = 1"}
    files["mine.py"] += "import os\nfound = sorted(os.listdir() + os.listdir('lib'))\n"
    files["mine.py"] += changed(
        MINIMAX, "node.value", "node.value * one * (found == ['a.py', 'b.py', 'lib', 'mine.py'])"
    )
    bundle({**files, "lib/b.py": "", "lib/c.py": "", "key.txt": "", "bob.py": ""})
    assert run("check", "class/mine.py")[0] == 0


def test_a_link_in_the_middle_of_one_of_several_paths_is_not_followed():
    bundle({"ada/search.py": MINIMAX})
    bundle({"search.py": MINIMAX}, "solution")
    os.symlink("../solution", "class/bob")
    os.symlink("class", "week3")
    found = verdicts("week3/ada/search.py", "week3/bob/search.py")
    assert found == [("ada", "right"), ("bob", "unchecked")]


@pytest.mark.parametrize(
    "writing",
    [
        "for n in range(50): open(str(n), 'wb').write(bytes(1 << 20))",
        "for n in range(1500): os.mkdir('d'); os.chdir('d')",
        "for n in range(1500): open(str(n), 'w')",
    ],
)
def test_a_program_that_writes_too_much_is_stopped_and_cleared_away(writing, temporary):
    (finding,) = findings_for(f"import os\n{writing}\n{MINIMAX}")
    assert "wrote too much" in finding.reason and not os.listdir(temporary)


def test_no_file_can_pass_its_limit():
    assert not succeeds("with open('big', 'wb') as file: file.write(bytes(17 << 20))")


def test_a_search_that_is_refused_something_is_not_called_faulty():
    Path("weights.txt").write_text("1")
    reading = f"node.value * int(open({os.path.abspath('weights.txt')!r}).read())"
    finding = findings_for(changed(MINIMAX, "node.value", reading))[0]
    assert finding.verdict.value == "unchecked" and "only its own files" in finding.reason


def test_a_search_may_keep_a_log():
    logging = "    open('log.txt', 'a').write('visit')\n    if depth"
    assert verdict(changed(MINIMAX, "    if depth", logging)) == "right"
    assert not Path("log.txt").exists()


@pytest.mark.parametrize("name", sampled(["SIGHUP", "SIGTERM", "SIGINT", "SIGKILL"], every=4))
def test_nothing_outlives_the_check(name, temporary):
    bundle({"ada.py": WAITS_FOREVER + MINIMAX})
    with Terminal("check", "class") as terminal:
        wait_until(lambda: [*temporary.glob("*/began")])
        child = int(subprocess.check_output(["pgrep", "-P", str(terminal.process.pid)]))
        terminal.process.send_signal(getattr(signal, name))
        status = terminal.status()
    wait_until(lambda: not is_running(child))
    if name != "SIGKILL":  # which leaves no chance to delete anything
        assert status == 128 + getattr(signal, name) and not os.listdir(temporary)


@pytest.fixture
def program_that_leaves_a_file():
    """Write a right program that leaves a file here if it is run unconfined."""
    Path("mine.py").write_text(f"open({os.path.abspath('ran')!r}, 'w')\n{MINIMAX}")


def test_without_confinement_or_a_terminal_it_refuses(program_that_leaves_a_file):
    command = [*WITHOUT_LANDLOCK, "check", "mine.py"]
    done = subprocess.run(command, input="y\n", capture_output=True, text=True)
    assert done.returncode == 2 and "no Landlock" in done.stderr and "--no-sandbox" in done.stderr
    assert not Path("ran").exists()
    done = subprocess.run([*command, "--no-sandbox"], capture_output=True, text=True)
    assert done.returncode == 0 and "no sandbox" in done.stderr and Path("ran").exists()


@pytest.mark.parametrize(("answer", "status"), sampled([("", 2), ("y", 0)], every=2))
def test_without_confinement_it_asks_first(answer, status, program_that_leaves_a_file):
    with Terminal("check", "mine.py", command=WITHOUT_LANDLOCK) as terminal:
        terminal.expect("Run it anyway?")
        assert not Path("ran").exists()
        terminal.send(f"{answer}\r")
        assert terminal.status() == status
    assert Path("ran").exists() == (answer == "y")


def test_if_the_kernel_refuses_at_the_last_moment_nothing_runs(program_that_leaves_a_file):
    refusing = WITHOUT_LANDLOCK[-1].replace("create_ruleset", "restrict_self")
    command = [*TUTOR[:1], "-c", refusing, "check", "mine.py"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2 and os.strerror(errno.ENOSYS) in done.stderr
    assert not Path("ran").exists()
