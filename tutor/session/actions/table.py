"""Every action, by the place where it is offered."""

from functools import partial
from operator import attrgetter

from tutor.core import catalogue
from tutor.session import changes
from tutor.session.actions import changing, filing, playing, stepping
from tutor.session.actions.action import Action
from tutor.session.actions.changing import at_node

_editing = partial(Action, refusal=changing.why_no_editing)
_cut = partial(Action, refusal=stepping.why_no_cuts)
_iterating = partial(Action, when=stepping.has_iterations, is_niche=True)
_unknown = partial(Action, when=changing.has_unknowns, is_niche=True)
_SWITCH_WORDS = {"table": "transpositions", "quiet_leaves": "quiet"}  # `table` shows it

# fmt: off
STEPPING = (
    Action("back", "left h pageup", "back h previous prev", "previous step", stepping.back, footer="step"),
    Action("next", "right l pagedown", "next l", "next step", stepping.forward, footer="step"),
    Action("play", "space", "play", "play or pause", arguments="[N]", footer="play"),
    Action("faster", "+ =", "", "play faster"),
    Action("slower", "-", "", "play slower"),
    Action("first", "g home", "first g", "first step", stepping.first),
    Action("last", "G end", "last G end", "last step", stepping.last),
    _cut("next_cut", "c", "cut c", "next cut", partial(stepping.to_cut, 1)),
    _cut("previous_cut", "C", "lastcut C", "previous cut", partial(stepping.to_cut, -1)),
    Action("over", "o", "over o", "step over this subtree", stepping.over),
    _iterating("previous_iteration", ",", "lastiteration ,", "the iteration before", partial(stepping.by_iterations, -1), footer="iteration"),
    _iterating("next_iteration", ".", "iteration .", "the next iteration", partial(stepping.by_iterations, 1), footer="iteration"),
    _iterating("hundred_back", "<", "lasthundred <", "100 iterations back", partial(stepping.by_iterations, -100), footer="100"),
    _iterating("hundred_on", ">", "hundred >", "100 iterations on", partial(stepping.by_iterations, 100), footer="100"),
    _unknown("lower", ",", "lower ,", "lower the unknown", partial(changing.move_unknown, -1, False), footer="unknown"),
    _unknown("higher", ".", "higher .", "raise the unknown", partial(changing.move_unknown, 1, False), footer="unknown"),
    _unknown("lower_range", "<", "lastrange <", "its range before", partial(changing.move_unknown, -1, True), footer="range"),
    _unknown("higher_range", ">", "range >", "its next range", partial(changing.move_unknown, 1, True), footer="range"),
    Action("go", ":", "go step :", "go to a step by number", stepping.to_number, "N", "Go to step:"),
    Action("stop", "X", "", "stop a long recording", stepping.stop, refusal=stepping.why_no_stop),
)
LOOKING = (
    Action("down", "down j", "down j", "explain the next node", partial(stepping.select, 1)),
    Action("up", "up k", "up k", "explain the previous node", partial(stepping.select, -1)),
    Action("why", "/", "why i", "explain a node by name", stepping.why, "NODE", "Explain the node called:"),
    Action("fold", "enter", "", "open or close a fold"),
    Action("zoom", "z", "", "whole tree, or folded"),
    Action("pan_left", "[ shift+left", "", "pan left"),
    Action("pan_right", "] shift+right", "", "pan right"),
    Action("pan_up", "{ shift+up", "", "pan up"),
    Action("pan_down", "} shift+down", "", "pan down"),
    Action("read", "i", "", "read the panel in full"),
    Action("side", "tab S", "", "show another side pane", footer="pane"),
    Action("working", "W", "working W", "the whole worked answer", footer="working"),
    Action("log", "H", "log H", "list the steps; go to one", arguments="[N]"),
    Action("tree", "", "tree t", "the tree in words", stepping.tree_in_words, "[NODE]"),
    Action("code", "", "code", "the pseudo-code in full", stepping.code),
    Action("table", "", "table", "the side table in full", stepping.side_tables, refusal=stepping.why_no_table),
    Action("board", "", "board", "a game's board in words", stepping.board, refusal=stepping.why_no_board),
)
_UNDO = Action("undo", "u", "undo u", "undo", changing.undo)
_REDO = Action("redo", "U", "redo U", "redo", changing.redo)
_RANDOM = _editing("random", "r", "random r", "random leaves and root", changing.randomize, footer="random")
_ROOT = _editing("root", "m", "root m", "swap MAX and MIN", changing.swap_players)
CHANGING = (
    Action("edit", "e", "edit e", "edit, or set up a game", arguments="[VALUES]", footer="edit", refusal=changing.why_no_edit),
    _RANDOM,
    _ROOT,
    Action("algorithm", "a", "algorithm a", "minimax or alpha-beta", changing.next_algorithm, "[NAME]", footer="algorithm"),
    Action("algorithms", "A", "", "negamax, max^n, MCTS…"),
    Action("let", "V", "let V", "give an unknown a value", changing.let, "x=VALUE", "Let (x=3):", when=lambda front: bool(front.workspace.tree.unknowns)),
    Action("set", "s", "set s", "convention and settings", changing.setting, "[SETTING CHOICE]", footer="settings"),
    Action("depth", "d", "depth d", "set the depth limit", changing.depth, "PLIES", footer="depth"),
    *(Action(f"switch_{key}", "", _SWITCH_WORDS.get(key, key), f"{catalogue.options()[key].title} on/off", partial(changing.switch, key)) for key in catalogue.WRAPPERS if catalogue.options()[key].is_switch),
    Action("new", "n", "new n", "new tree", changing.new_tree, "DEPTH BRANCHING [blank]", footer="new"),
    Action("best_first", "b", "best", "reorder: best move first", partial(changing.put_in_order, True)),
    Action("worst_first", "B", "worst", "reorder: worst move first", partial(changing.put_in_order, False)),
    Action("reorder", "", "reorder", "best or worst move first", changing.reorder, "ORDER"),
    _UNDO,
    _REDO,
)
FILES = (
    Action("compare", "t", "compare", "compare the work done", footer="compare"),
    Action("open", "", "open O", "open a file", filing.open_source, "TREE", "Open file:"),
    Action("paste", "v", "paste v", "paste or type a tree", footer="paste"),
    Action("save", "w", "save w", "save the tree", filing.save, "FILE", "Save as:", footer="save"),
    Action("export", "x", "export x", "export a figure", filing.export, "FILE", footer="export"),
)
SHORTCUTS = (
    Action("practice", "p", "practice p practise", "practise on this tree", arguments="[LEVEL]"),
    Action("learn", "L", "learn", "take a lesson", arguments="[LESSON]"),
    Action("library", "O", "library", "examples and your trees", arguments="[NUMBER]"),
    Action("game", "", "game", "play against the search", arguments="[GAME]"),
)
NODES = (
    _editing("value", "", "value", "set values from a node on", partial(at_node, changes.with_values), "NODE VALUE"),
    _editing("add", "A", "add", "add a child", partial(at_node, changes.with_child), "NODE", footer="add"),
    _editing("delete", "D delete", "delete", "delete this subtree", partial(at_node, changes.without), "NODE", footer="delete"),
    _editing("rename", "R", "rename", "rename the node", partial(at_node, changes.renamed), "NODE NAME", "New name for {node}:"),
    _editing("move", "M", "move", "label the move to it", partial(at_node, changes.with_move), "NODE LABEL", "New label (_ for none) for the move to {node}:"),
    _editing("kind", "K", "kind", "MAX, MIN or chance", partial(at_node, changes.with_kind), "NODE KIND"),
    _editing("probability", "P", "probability", "set its probability", partial(at_node, changes.with_probability), "NODE P", "New probability of {node}:"),
    _editing("counts", "N", "counts", "set its wins/visits", partial(at_node, changes.with_score), "NODE WINS/VISITS", "Wins/visits (_ for none) at {node}:"),
    _editing("shift_left", "<", "", "swap with left sibling", partial(changing.shift, "left")),
    _editing("shift_right", ">", "", "swap with right sibling", partial(changing.shift, "right")),
    _editing("shift", "", "shift", "swap it left or right", partial(at_node, changes.shifted), "NODE SIDE"),
)
PLACES = (
    Action("to_explore", "1 f1", "", "Explore: the open tree"),
    Action("to_learn", "2 f2", "", "Learn: short lessons"),
    Action("to_practise", "3 f3", "", "Practise: predict steps"),
    Action("to_play", "4 f4", "", "Play: a real game"),
    Action("to_library", "5 f5", "", "Library: all the trees"),
)
_PALETTE = Action("palette", "ctrl+p", "", "search all commands", footer="commands")
_THEME = Action("theme", "ctrl+t", "", "choose a theme")
ANYWHERE = (
    Action("exit", "ctrl+c", "", "quit at once"),
    Action("suspend", "ctrl+z", "", "suspend; fg resumes"),
    Action("redraw", "ctrl+l", "", "redraw the screen"),
)
_HELP = Action("help", "?", "help ?", "list the commands", footer="help")
_QUIT = Action("close", "q", "quit q exit", "quit, or go back", footer="quit")
_LEAVE = _QUIT._replace(keys="q escape")

EDITING = (
    Action("accept", "enter tab", "", "take it; go to next leaf", footer="next"),
    Action("previous_leaf", "left h", "", "the leaf to the left", footer="leaf"),
    Action("next_leaf", "right l", "", "the leaf to the right", footer="leaf"),
    Action("parent", "up", "", "the parent", footer="parent"),
    Action("next_node", "down j", "", "first child, or next node"),
    Action("previous_node", "k", "", "the previous node"),
    *NODES,
    _UNDO._replace(footer="undo"),
    _REDO,
    _RANDOM._replace(footer=""),
    _ROOT,
    *(action for action in LOOKING if action.name.startswith("pan_")),
    _QUIT._replace(footer=""),
    _HELP,
    Action("done", "e escape", "", "stop editing", footer="done"),
)
_is_asking = attrgetter("is_asking")
IN_A_LESSON = (
    Action("answer", "enter", "", "give the answer", footer="answer", when=_is_asking),
    Action("go_on", "enter", "", "go on", footer="go on", when=lambda front: not front.is_asking),
    Action("show", "tab", "show", "show me", footer="show me", when=attrgetter("has_task")),
    Action("previous_screen", "backspace", "before", "the screen before", footer="back"),
)
IN_PRACTICE = (
    Action("answer", "enter", "", "give the answer", footer="answer", when=_is_asking),
    Action("hint", "?", "hint ? h", "rule, numbers, then answer", footer="hint", when=_is_asking),
    Action("go_on", "enter space right", "", "the next question", footer="go on", when=attrgetter("is_reviewing")),
    Action("again", "enter", "", "another tree", footer="another tree", when=attrgetter("is_over")),
    Action("read", "tab", "", "read the panel in full"),
    Action("level", "L", "", "start at another level", footer="level"),
    Action("tree", "", "tree t", "the tree in words"),
)
_is_marked = attrgetter("is_marked")
_writing = partial(Action, when=lambda front: not front.is_marked)
_on_the_tree = partial(Action, when=lambda front: not front.is_on_a_line)
_writing_on_the_tree = partial(Action, when=lambda front: not (front.is_marked or front.is_on_a_line))
_on_a_line = partial(Action, when=attrgetter("is_on_a_line"), is_niche=True)
IN_AN_EXAM = (
    _writing_on_the_tree("next_empty", "enter space", "", "the next empty blank", footer="next"),
    _on_a_line("next_empty", "enter", "", "on a line: the next one", footer="next"),
    _writing("next_blank", "tab", "", "the next, even if filled"),
    _writing("previous_blank", "shift+tab", "", "the blank before"),
    Action("explain", "enter", "why", "the step that explains it", arguments="NODE", footer="explain", when=_is_marked),
    Action("next_slip", "tab space", "", "the next mistake", footer="next mistake", when=_is_marked, refusal=attrgetter("why_no_slip")),
    _on_the_tree("left", "left", "", "the node to the left", footer="move"),
    Action("up", "up", "", "the parent", footer="move"),
    Action("down", "down", "", "the first child", footer="move"),
    _on_the_tree("right", "right", "", "the node to the right", footer="move"),
    _writing("write", "", "write", "fill in a node", arguments="NODE VALUE"),
    _writing_on_the_tree("erase", "backspace", "", "rub out a character"),
    _writing_on_the_tree("clear", "delete", "clear", "empty the blank", arguments="NODE"),
    _writing_on_the_tree("strike", "x X", "strike x prune", "strike out its edge; undo", arguments="NODE", footer="strike", refusal=attrgetter("paper.why_no_strike")),
    _writing_on_the_tree("best", "b B", "best", "name it the best move", arguments="NODE", footer="best move", refusal=attrgetter("paper.why_no_move")),
    _writing_on_the_tree("hand_in", "H", "hand done", "hand it in for marking", footer="hand in"),
    _on_a_line("hand_in", "ctrl+d", "", "on a line: hand it in", footer="hand in"),
    _writing("read", "ctrl+r", "", "read the rules in full"),
    Action("again", "n", "again", "another tree", footer="another", when=_is_marked),
    Action("read", "r", "paper", "read it all in words", footer="report", when=_is_marked),
    _on_the_tree("level", "L", "", "start at another level"),
    Action("answers", "", "answers", "what you have written"),
    Action("tree", "", "tree", "the tree in words"),
)

_PANNING = tuple(each for each in LOOKING if each.name.startswith("pan_"))
_of_several = partial(Action, when=lambda front: len(front.book.papers) > 1)
_TURNING = (
    _of_several("previous_question", "pageup", "back", "the question before", footer="question"),
    _of_several("next_question", "pagedown", "next", "the next question", footer="question"),
)
_READ_THE_QUESTION = Action("read", "f2 r", "question", "read the question in full", footer="rules")
_FINISH = Action("hand_in", "f3 H", "hand done", "finish; it names any gaps", footer="finish")
ON_A_SHEET = (
    Action("next_empty", "enter", "", "the next empty blank", footer="next"),
    Action("next_blank", "tab", "", "the next, even if filled"),
    Action("previous_blank", "shift+tab", "", "the blank before"),
    *(_on_the_tree(*each[:4]) for each in IN_AN_EXAM if each.name in ("left", "right", "erase")),
    *(Action(*each[:4]) for each in IN_AN_EXAM if each.name in ("up", "down")),
    _on_the_tree("clear", "delete", "", "empty the blank"),
    _on_the_tree("strike", "x X", "strike", "strike out its edge; undo", arguments="NODE", footer="strike", refusal=attrgetter("paper.why_no_strike")),
    _on_the_tree("best", "b B", "", "name it the best move", footer="best", refusal=attrgetter("paper.why_no_move")),
    *_TURNING,
    _READ_THE_QUESTION,
    _FINISH,
    *_PANNING,
    Action("answers", "", "answers", "what you have written"),
    Action("tree", "", "tree", "the tree in words"),
)
IN_A_WRITTEN_ANSWER = (*_TURNING, _READ_THE_QUESTION._replace(keys="f2", footer="read"), _FINISH._replace(keys="f3"))

IN_A_REVIEW = (
    Action("decide", "enter", "", "save the score, and go on", footer="save"),
    Action("switch_field", "tab shift+tab", "", "the score, or the comment", footer="comment"),
    Action("previous", "pageup", "back", "the one before", footer="skip"),
    Action("next", "pagedown", "next skip", "the next, with no score", footer="skip"),
    Action("read", "f2", "read", "read all that was sent", footer="read all"),
    Action("open", "f3", "open", "any student's question", arguments="ID [NUMBER]", question="Id or name, and a question's number:", footer="find"),
    *_PANNING,
    Action("tree", "", "tree", "the key's tree in words"),
)

IN_A_TALK = (
    Action("back", "left pageup up backspace", "back b", "the step before", footer="step"),
    Action("next", "right pagedown down space enter", "next n", "the next step", footer="step"),
    Action("predict", "b . B", "predict p", "hide each result at first", footer="predict"),
    Action("previous_slide", "[", "before", "the tree or screen before", footer="skip"),
    Action("next_slide", "]", "skip", "the next tree or screen", footer="skip"),
    *(each._replace(words="") for each in STEPPING if each.name in ("first", "last", "next_cut", "over")),
    *(each._replace(words="", footer="") for each in LOOKING if each.name in ("read", "working")),
)
_POINTING = tuple(Action(way, way, "", f"move the cursor {way}", footer="point") for way in ("left", "up", "down", "right"))
IN_A_GAME = (
    *(each._replace(footer="") for each in _POINTING),  # the field names these
    Action("move", "enter space", "", "play the move", when=playing.is_on),
    Action("again", "enter", "again", "play again", playing.again, footer="again", when=playing.is_over),
    Action("next_move", "tab", "", "the list's next move"),
    Action("previous_move", "shift+tab", "", "the list's move before"),
    Action("put_down", "escape", "", "put the piece down", when=lambda front: front.is_holding_a_piece),
    # These letters begin no move in any of the bundled games.
    Action("take_back", "u", "u undo", "take your move back", playing.take_back, footer="undo"),
    Action("why", "y", "y why", "step through why"),
    Action("search", "s", "s search", "step through its search", footer="its search"),
    Action("read", "i", "", "read the coach in full"),
    Action("set_up", "z", "position", "set up a position", playing.set_up, "POSITION", footer="set up", refusal=playing.why_no_setting_up),
    Action("slips", "p", "slip", "make it slip, or not", playing.slips, "[OFTEN]", footer="slip"),
    Action("algorithm", "o", "opponent", "alpha-beta or MCTS", playing.algorithm, "[NAME]", footer="opponent"),
    Action("time", "t", "time", "think for a set time", playing.time, "SECONDS", "Seconds a move, or none:", footer="time"),
    Action("depth", "l", "depth", "set the depth limit", playing.depth, "PLIES", "Depth in plies, or none:", footer="depth"),
    Action("values", "v", "", "show or hide the values", footer="values"),
    Action("swap", "m", "m swap", "swap sides", playing.swap_sides, footer="swap"),
    Action("stop", "escape X", "", "stop its thinking", playing.stop, refusal=playing.why_no_stop),
)
SETTING_UP = (
    *_POINTING,
    Action("toggle", "space", "", "put down, or take up", footer="put"),
    Action("empty", "backspace delete", "", "empty this cell"),
    Action("mover", "tab", "", "change who is to move", footer="mover"),
    Action("clear", "C c", "", "empty the board", footer="clear"),
    Action("type", "T t", "", "type it as text", footer="type"),
    Action("accept", "enter", "", "use this position", footer="done"),
    _HELP,
    Action("close", "escape", "", "leave it as it was", footer="cancel"),
)
IN_A_LIST = (
    Action("previous_row", "up k", "", "the row above", footer="move"),
    Action("next_row", "down j tab", "", "the row below", footer="move"),
    Action("page_up", "pageup", "", "a page up"),
    Action("page_down", "pagedown", "", "a page down"),
    Action("first_row", "home", "", "the first row"),
    Action("last_row", "end", "", "the last row"),
    Action("choose", "enter", "", "choose this row", footer="choose"),
)
IN_THE_LIBRARY = (Action("find", "/", "", "search; or just type", footer="search"),)
# fmt: on

_EVERYWHERE = (*PLACES, _PALETTE, _THEME)
_LESSON_CHANGES = (each for each in CHANGING if each.name not in ("random", "new"))

Sections = dict[str, tuple[Action, ...]]
EXPLORE: Sections = {
    "Stepping": STEPPING,
    "Changing": CHANGING,
    "Looking": LOOKING,
    "Files and more": (*FILES, *SHORTCUTS),
    "Places": (*_EVERYWHERE, _HELP, _QUIT),
}
EDITOR: Sections = {
    "Editing: type a value, or a row such as 2,4,6": EDITING[:-2],
    "Places": (*_EVERYWHERE, *EDITING[-2:]),
}
LESSON: Sections = {
    "In a lesson": IN_A_LESSON,
    "Stepping": STEPPING,
    "Looking": tuple(
        each._replace(footer="") for each in LOOKING if each.name not in ("fold", "side")
    ),
    "Changing": tuple(each._replace(footer="") for each in _LESSON_CHANGES),
    "Places": (*_EVERYWHERE, _HELP, _LEAVE),
}
PRACTICE: Sections = {"In practice": IN_PRACTICE, "Places": (*_EVERYWHERE, _LEAVE)}
EXAM: Sections = {
    "In an exam: type into a blank": IN_AN_EXAM,
    "Places": (
        *_EVERYWHERE,
        _HELP,
        _on_the_tree(*_LEAVE[:4], footer=_LEAVE.footer),
        _on_a_line("close", "escape", "", "on a line: quit or go back", footer=_LEAVE.footer),
    ),
}
SHEET: Sections = {
    "On a sheet: type into a blank": ON_A_SHEET,
    "More": (_THEME, _HELP, _QUIT._replace(keys="escape q", help="quit; all is saved")),
}
WRITTEN_ANSWER: Sections = {
    "On a sheet: type your answer": IN_A_WRITTEN_ANSWER,
    "More": (
        _THEME,
        _HELP._replace(keys="f1"),
        _QUIT._replace(keys="escape", help="quit; all is saved"),
    ),
}
REVIEW: Sections = {
    "Reviewing: type a score, and any comment": IN_A_REVIEW,
    "More": (
        _THEME,
        _HELP._replace(keys="f1 ?"),
        _QUIT._replace(keys="escape", help="finish, and write the marks", footer="finish"),
    ),
}
# A clicker's other buttons send F5 and Esc, so these do nothing here.
TALK: Sections = {"Presenting": (*IN_A_TALK, _THEME._replace(footer="theme"), _HELP, _QUIT)}
GAME: Sections = {
    "In a game: point at a move, or type it": IN_A_GAME,
    "Places": (*_EVERYWHERE, _HELP, _QUIT),
}
SET_UP: Sections = {"Setting up a position: type a piece": SETTING_UP}
LIST: Sections = {"In a list": IN_A_LIST, "Places": (*_EVERYWHERE, _HELP, _LEAVE)}
LIBRARY: Sections = {**LIST, "In a list": (*IN_A_LIST, *IN_THE_LIBRARY)}
PLAIN: Sections = {**EXPLORE, "Editing": NODES}


def actions_in(sections: Sections) -> list[Action]:
    return [action for actions in sections.values() for action in actions]
