import pytest
from hypothesis import given
from hypothesis import strategies as st

from tutor.session.actions import table
from tutor.session.actions.action import Action
from tutor.tui.terminal.input_parser import InputParser, KeyPress, MouseReport, PastedText


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"\x1b[C\x1bOD\x1b[1~\x1b[F", ["right", "left", "home", "end"]),
        (b"\xff\xfel", ["l"]),
        (b"\x1b[M q\xe9l", ["l"]),  # an old mouse report, with a q in it
        (b"\x1b[?62;4c\x1b]11;rgb:0/0/0\x07\x1b[29~\x1b[1;2Rl", ["l"]),
        (
            b"\x1bOP\x1b[15~\x1b[[B\x1b[1;2D\x1b[1;5C",
            ["f1", "f5", "f2", "shift+left", "ctrl+right"],
        ),
        (b"\x1be", ["escape", "e"]),
        ("∞\r\n".encode(), ["∞", "enter"]),
    ],
)
def test_bytes_become_keys_however_the_link_splits_them(data, expected):
    for size in (1, 2, len(data)):
        keyboard = InputParser()
        pieces = [data[at : at + size] for at in range(0, len(data), size)]
        assert [unit for piece in pieces for unit in keyboard.feed(piece)] == [
            *map(KeyPress, expected)
        ]


def test_a_terminal_can_send_every_named_key_in_the_table_of_actions():
    groups = [group for group in vars(table).values() if type(group) is tuple]
    actions = [action for group in groups for action in group if isinstance(action, Action)]
    named_keys = {key for action in actions for key in action.keys.split() if len(key) > 1}
    sequences = [bytes([byte]) for byte in range(128)]
    sequences += [b"\x1b[%d~" % number for number in range(25)]
    sequences += [b"\x1b[%b%c" % (shift, end) for shift in (b"", b"1;2") for end in b"ABCDHFZ"]
    sent = set()
    for sequence in sequences:
        keyboard = InputParser()
        sent.update(press.key for press in [*keyboard.feed(sequence), *keyboard.flush()])
    assert "f6" in named_keys and named_keys <= sent


def test_clicks_and_pastes():
    units = list(InputParser().feed(b"\x1b[<0;3;4M\x1b[<0;3;4m\x1b[200~q\n1\x1b[201~"))
    assert units == [
        MouseReport(0, 2, 3),
        MouseReport(0, 2, 3, is_release=True),
        PastedText("q\n1"),
    ]


@given(st.binary())
def test_the_keyboard_recovers_from_any_bytes(data):
    keyboard = InputParser()
    list(keyboard.feed(data))
    list(keyboard.flush())
    assert list(keyboard.feed(b"l")) == [KeyPress("l")]
