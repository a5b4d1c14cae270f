"""Every action, grouped by the place where it is offered.

The first part holds the groups of rows. A row says how the action is asked for, then what the user
is told about it, then what it does and when. `Action` explains each field. The second part gives
each place its groups, under the headings that its help shows.

Order matters: the footer and the help list actions in it. A line of help for the screen can have
26 characters.
"""

from collections.abc import Iterable
from functools import partial

from tutor.core import catalogue
from tutor.session import changes
from tutor.session.actions import (
    changing,
    conditions,
    course,
    filing,
    following,
    glossary,
    hosting,
    lecturing,
    letters,
    playing,
    random_opponent,
    stepping,
)
from tutor.session.actions.action import Action
from tutor.session.actions.changing import edit_node

# A place's actions, by the heading that they come under.
Sections = dict[str, tuple[Action, ...]]


def actions_in(sections: Sections) -> list[Action]:
    """Return all of a place's actions, in order."""
    return [action for actions in sections.values() for action in actions]


def _only(actions: Iterable[Action], *names: str) -> tuple[Action, ...]:
    """Return the actions that have one of these names, in their own order."""
    return tuple(action for action in actions if action.name in names)


def _except(actions: Iterable[Action], *names: str) -> tuple[Action, ...]:
    """Return the actions that have none of these names."""
    return tuple(action for action in actions if action.name not in names)


def _not_in_footer(actions: Iterable[Action]) -> tuple[Action, ...]:
    """Return copies of the actions that the footer does not show."""
    return tuple(action._replace(footer="") for action in actions)


def _not_in_plain_mode(actions: Iterable[Action]) -> tuple[Action, ...]:
    """Return copies of the actions that have no command in plain mode."""
    return tuple(action._replace(plain_commands="") for action in actions)


def _only_by_mouse(actions: Iterable[Action]) -> tuple[Action, ...]:
    """Return copies of the actions that have no keys."""
    return tuple(action._replace(keys="", footer="") for action in actions)


def _toggles() -> list[Action]:
    """Return an action that turns on or off each wrapper of a search, such as deepening."""
    commands = {"table": "transpositions", "quiet_leaves": "quiet"}  # `table` shows the table
    options = catalogue.options()
    return [
        Action(
            f"switch_{key}",
            plain_commands=commands.get(key, key),
            help=f"{options[key].title} on/off",
            handler=partial(changing.toggle_setting, key=key),
        )
        for key in catalogue.WRAPPERS
        if options[key].is_switch
    ]


# fmt: off

# On a tree

STEPPING = (
    Action("back", keys="left h pageup", plain_commands="back h previous prev",
           help="previous step", footer="step",
           handler=stepping.previous_step),
    Action("next", keys="right l pagedown", plain_commands="next l",
           help="next step", footer="step",
           handler=stepping.next_step),
    Action("play", keys="space", plain_commands="play", arguments="[N]",
           help="play or pause", footer="play"),
    Action("faster", keys="+ =", help="play faster"),
    Action("slower", keys="-", help="play slower"),
    Action("first", keys="g home", plain_commands="first g",
           help="first step",
           handler=stepping.go_to_first_step),
    Action("last", keys="G end", plain_commands="last G end",
           help="last step",
           handler=stepping.go_to_last_step),
    Action("next_cut", keys="c", plain_commands="cut c",
           help="next cut",
           handler=partial(stepping.go_to_cut, direction=1), why_not=conditions.why_no_cuts),
    Action("previous_cut", keys="C", plain_commands="lastcut C",
           help="previous cut",
           handler=partial(stepping.go_to_cut, direction=-1), why_not=conditions.why_no_cuts),
    Action("over", keys="o", plain_commands="over o",
           help="step over this subtree",
           handler=stepping.step_over),
    Action("previous_iteration", keys=",", plain_commands="lastiteration ,",
           help="the iteration before", footer="iteration",
           handler=partial(stepping.skip_iterations, count=-1),
           when=conditions.has_iterations, is_niche=True),
    Action("next_iteration", keys=".", plain_commands="iteration .",
           help="the next iteration", footer="iteration",
           handler=partial(stepping.skip_iterations, count=1),
           when=conditions.has_iterations, is_niche=True),
    Action("hundred_back", keys="<", plain_commands="lasthundred <",
           help="100 iterations back", footer="100",
           handler=partial(stepping.skip_iterations, count=-100),
           when=conditions.has_iterations, is_niche=True),
    Action("hundred_on", keys=">", plain_commands="hundred >",
           help="100 iterations on", footer="100",
           handler=partial(stepping.skip_iterations, count=100),
           when=conditions.has_iterations, is_niche=True),
    Action("letter", keys=";", plain_commands="letter ;", arguments="[LETTER]",
           help="choose the next letter", footer="letter",
           handler=letters.choose_letter,
           when=conditions.has_several_letters, is_niche=True),
    Action("lower", keys=",", plain_commands="lower ,",
           help="lower the unknown", footer="unknown",
           handler=partial(letters.nudge_unknown, direction=-1),
           when=conditions.can_move_unknown, is_niche=True),
    Action("higher", keys=".", plain_commands="higher .",
           help="raise the unknown", footer="unknown",
           handler=partial(letters.nudge_unknown, direction=1),
           when=conditions.can_move_unknown, is_niche=True),
    Action("lower_range", keys="<", plain_commands="lastrange <",
           help="its range before", footer="range",
           handler=partial(letters.go_to_range, direction=-1),
           when=conditions.can_move_unknown, is_niche=True),
    Action("higher_range", keys=">", plain_commands="range >",
           help="its next range", footer="range",
           handler=partial(letters.go_to_range, direction=1),
           when=conditions.can_move_unknown, is_niche=True),
    Action("prune", keys="P", plain_commands="prune", arguments="NODE",
           help="values that prune a node",
           handler=letters.prune_node,
           when=conditions.has_letters_or_blanks, is_niche=True),
    Action("go", keys=":", plain_commands="go step :", arguments="N",
           help="go to a step by number", question="Go to step:",
           handler=stepping.go_to_step),
    Action("stop", keys="X",
           help="stop a long recording",
           handler=stepping.stop_recording, why_not=conditions.why_no_recording),
)

_PANNING = (
    Action("pan_left", keys="[ shift+left", help="pan left"),
    Action("pan_right", keys="] shift+right", help="pan right"),
    Action("pan_up", keys="{ shift+up", help="pan up"),
    Action("pan_down", keys="} shift+down", help="pan down"),
)

LOOKING = (
    Action("down", keys="down j", plain_commands="down j",
           help="explain the next node",
           handler=partial(stepping.move_selection, direction=1)),
    Action("up", keys="up k", plain_commands="up k",
           help="explain the previous node",
           handler=partial(stepping.move_selection, direction=-1)),
    Action("why", keys="/", plain_commands="why i", arguments="NODE",
           help="explain a node by name", question="Explain the node called:",
           handler=stepping.select_by_name),
    Action("fold", keys="enter", help="open or close a fold"),
    Action("zoom", keys="z", help="whole tree, or folded"),
    *_PANNING,
    Action("read", keys="i", help="read the panel in full"),
    Action("side", keys="tab S",
           help="show another side pane", footer="pane"),
    Action("working", keys="W", plain_commands="working W",
           help="the whole worked answer", footer="working"),
    Action("log", keys="H", plain_commands="log H", arguments="[N]",
           help="list the steps; go to one"),
    Action("tree", plain_commands="tree t", arguments="[NODE]",
           help="the tree in words",
           handler=stepping.show_outline),
    Action("code", plain_commands="code",
           help="the pseudo-code in full",
           handler=stepping.show_pseudo_code),
    Action("table", keys="T", plain_commands="table",
           help="the side table in full",
           handler=stepping.show_tables, why_not=conditions.why_no_table),
    Action("board", plain_commands="board",
           help="a game's board in words",
           handler=stepping.show_board, why_not=conditions.why_no_board),
)

# They come before STEPPING, whose keys they take while a leaf is selected.
_FILLING_BLANKS = (
    Action("fill", keys="enter",
           help="fill in the blank leaves", footer="type values",
           when=conditions.can_fill_blanks, is_niche=True),
    Action("type_value", keys="0 1 2 3 4 5 6 7 8 9 -",
           help="begin a leaf's value",
           when=conditions.is_at_own_leaf, is_niche=True),
)

AT_A_NODE = (
    Action("change_value", keys="enter",
           help="change its value", footer="value",
           when=conditions.can_change_value),
    Action("swap_root", keys="m",
           help="at the root: swap players", footer="swap",
           handler=changing.swap_players, when=conditions.can_swap_at_root),
    Action("add_children", keys="N",
           help="add new leaves under it", footer="add",
           when=conditions.can_edit_selected),
    Action("change_player", keys="K",
           help="make it MAX, MIN or chance", footer="player",
           handler=changing.change_selected_player, when=conditions.can_change_player),
    Action("delete_node", keys="D delete",
           help="delete it and its subtree", footer="delete",
           handler=changing.delete_selected, when=conditions.can_delete_selected),
)

_UNDO = Action("undo", keys="u", plain_commands="undo u", help="undo", handler=changing.undo)
_REDO = Action("redo", keys="U", plain_commands="redo U", help="redo", handler=changing.redo)

_RANDOMIZE_AND_SWAP = (
    Action("random", keys="r", plain_commands="random r",
           help="random leaves and root", footer="random",
           handler=changing.randomize, why_not=conditions.why_no_random_leaves),
    Action("root", keys="m", plain_commands="root m",
           help="swap MAX and MIN",
           handler=changing.swap_players, why_not=conditions.why_no_node_edits),
)

CHANGING = (
    Action("edit", keys="e", plain_commands="edit e", arguments="[VALUES]",
           help="edit, or set up a game", footer="edit",
           why_not=conditions.why_no_editor),
    Action("new", keys="n", plain_commands="new n", arguments="[DEPTH BRANCHING [blank] or TREE]",
           help="new tree", footer="new",
           handler=changing.new_tree),
    Action("algorithm", keys="a", plain_commands="algorithm a", arguments="[NAME]",
           help="minimax or alpha-beta", footer="algorithm",
           handler=changing.set_algorithm),
    Action("algorithms", keys="A", help="negamax, max^n, MCTS…"),
    *_RANDOMIZE_AND_SWAP,
    Action("let", keys="V", plain_commands="let V", arguments="x=VALUE",
           help="give an unknown a value", question="Let (x=3):",
           handler=letters.set_typed_unknown, when=conditions.has_unknowns),
    Action("free", keys="F", plain_commands="free",
           help="free the letters again", footer="free",
           handler=letters.free_letters,
           when=conditions.has_fixed_letters, is_niche=True),
    Action("make_letters", keys="Y", plain_commands="letters",
           help="make each blank a letter",
           handler=letters.make_blanks_letters,
           when=conditions.can_make_blanks_letters, is_niche=True),
    Action("set", keys="s", plain_commands="set s", arguments="[SETTING CHOICE]",
           help="convention and settings", footer="settings",
           handler=changing.set_typed_setting),
    Action("depth", keys="d", plain_commands="depth d", arguments="PLIES",
           help="set the depth limit", footer="depth",
           handler=changing.set_depth),
    *_toggles(),
    Action("best_first", keys="b", plain_commands="best",
           help="reorder: best move first",
           handler=changing.put_best_first),
    Action("worst_first", keys="B", plain_commands="worst",
           help="reorder: worst move first",
           handler=changing.put_worst_first),
    Action("reorder", plain_commands="reorder", arguments="ORDER",
           help="best or worst move first",
           handler=changing.reorder),
    _UNDO,
    _REDO,
)

_RANDOM_OPPONENT = (
    Action("random_min", keys="R", plain_commands="whatif R",
           help="what if MIN is random?",
           handler=random_opponent.show_answer),
    Action("make_min_random", plain_commands="randommin",
           help="step with a random MIN",
           handler=random_opponent.open_random_tree),
)

FILES = (
    Action("compare", keys="t", plain_commands="compare",
           help="compare the work done", footer="compare"),
    *_RANDOM_OPPONENT,
    Action("open", plain_commands="open O", arguments="TREE",
           help="open a file", question="Open file:",
           handler=filing.open_source),
    Action("paste", keys="v", plain_commands="paste v",
           help="paste or type a tree", footer="paste"),
    Action("save", keys="w", plain_commands="save w", arguments="FILE",
           help="save the tree", footer="save", question="Save as:",
           handler=filing.save),
    Action("export", keys="x", plain_commands="export x", arguments="FILE",
           help="export a figure or slides", footer="export",
           handler=filing.export),
    Action("export_steps", plain_commands="slides", arguments="STEPS FILE",
           help="export all, cuts or A-B",
           handler=filing.export_typed_steps),
)

GLOSSARY = Action("glossary", keys="f6", plain_commands="glossary", arguments="[TERM]",
                  help="glossary: what terms mean", footer="glossary",
                  handler=glossary.show_glossary)
_PROGRESS = Action("progress", plain_commands="progress",
                   help="your skills; what is next",
                   handler=course.show_progress)
_RECOMMENDED = Action("recommended", keys="c", plain_commands="continue",
                      help="start what is recommended", footer="start next")

SHORTCUTS = (
    Action("practice", keys="p", plain_commands="practice p practise", arguments="[LEVEL]",
           help="practise on this tree"),
    Action("exam", keys="E", help="try this tree as an exam"),
    Action("learn", keys="L", plain_commands="learn", arguments="[LESSON]",
           help="take a lesson"),
    _PROGRESS,
    _RECOMMENDED._replace(keys="", footer=""),
    Action("units", plain_commands="units", arguments="UNITS",
           help="choose your course's units",
           handler=course.choose_units),
    Action("library", keys="O", plain_commands="library", arguments="[NUMBER]",
           help="examples and your trees"),
    Action("game", plain_commands="game", arguments="[GAME]",
           help="play against the search"),
)

# In most places

PLACES = (
    Action("to_explore", keys="1 f1", help="Explore: the open tree"),
    Action("to_learn", keys="2 f2", help="Learn: short lessons"),
    Action("to_practise", keys="3 f3", help="Practise: predict steps"),
    Action("to_play", keys="4 f4", help="Play: a real game"),
    Action("to_library", keys="5 f5", help="Library: all the trees"),
)

ANYWHERE = (
    Action("exit", keys="ctrl+c", help="quit at once"),
    Action("suspend", keys="ctrl+z", help="suspend; fg resumes"),
    Action("redraw", keys="ctrl+l", help="redraw the screen"),
)

_PALETTE = Action("palette", keys="ctrl+p", help="search all commands", footer="commands")
_THEME = Action("theme", keys="ctrl+t", help="choose a theme")
_HELP = Action("help", keys="?", plain_commands="help ?", help="list the commands", footer="help")
_QUIT = Action("close", keys="q", plain_commands="quit q exit", help="quit, or go back", footer="quit")
_QUIT_OR_ESCAPE = _QUIT._replace(keys="q escape")
_NAVIGATION = (*PLACES, _PALETTE, _THEME)

# In the tree editor

NODES = (
    Action("value", plain_commands="value", arguments="NODE VALUE",
           help="set values from a node on",
           handler=partial(edit_node, changes.with_values),
           why_not=conditions.why_no_node_edits),
    Action("add", keys="A", plain_commands="add", arguments="NODE",
           help="add a child", footer="add",
           handler=partial(edit_node, changes.add_child),
           why_not=conditions.why_no_node_edits),
    Action("children", plain_commands="children", arguments="NODE VALUES",
           help="replace its children",
           handler=partial(edit_node, changes.replace_children),
           why_not=conditions.why_no_node_edits),
    Action("delete", keys="D delete", plain_commands="delete", arguments="NODE",
           help="delete this subtree", footer="delete",
           handler=partial(edit_node, changes.delete_subtree),
           why_not=conditions.why_no_node_edits),
    Action("rename", keys="R", plain_commands="rename", arguments="NODE NAME",
           help="rename the node", question="New name for {node}:",
           handler=partial(edit_node, changes.rename_node),
           why_not=conditions.why_no_node_edits),
    Action("move", keys="M", plain_commands="move", arguments="NODE LABEL",
           help="label the move to it",
           question="New label (_ for none) for the move to {node}:",
           handler=partial(edit_node, changes.set_move_label),
           why_not=conditions.why_no_node_edits),
    Action("kind", keys="K", plain_commands="kind", arguments="NODE KIND",
           help="MAX, MIN or chance",
           handler=partial(edit_node, changes.set_kind),
           why_not=conditions.why_no_node_edits),
    Action("level_kind", keys="L", plain_commands="level", arguments="NODE KIND",
           help="the same, for its level",
           handler=partial(edit_node, changes.set_level_kind),
           why_not=conditions.why_no_node_edits),
    Action("rule", keys="F", plain_commands="rule", arguments="NODE RULE",
           help="a rule: median, fixed…",
           handler=changing.set_rule, why_not=conditions.why_no_node_edits),
    Action("level_rule", keys="G", plain_commands="levelrule", arguments="NODE RULE",
           help="a rule for its level",
           handler=partial(changing.set_rule, is_for_level=True),
           why_not=conditions.why_no_node_edits),
    Action("probability", keys="P", plain_commands="probability", arguments="NODE P",
           help="set its probability", question="Probability of {node}, such as 0.3 or p:",
           handler=partial(edit_node, changes.set_probability),
           why_not=conditions.why_no_node_edits),
    Action("counts", keys="N", plain_commands="counts", arguments="NODE WINS/VISITS",
           help="set its wins/visits", question="Wins/visits (_ for none) at {node}:",
           handler=partial(edit_node, changes.set_playout_counts),
           why_not=conditions.why_no_node_edits),
    Action("shift_left", keys="<",
           help="swap with left sibling",
           handler=partial(changing.swap_with_sibling, side="left"),
           why_not=conditions.why_no_node_edits),
    Action("shift_right", keys=">",
           help="swap with right sibling",
           handler=partial(changing.swap_with_sibling, side="right"),
           why_not=conditions.why_no_node_edits),
    Action("shift", plain_commands="shift", arguments="NODE SIDE",
           help="swap it left or right",
           handler=partial(edit_node, changes.swap_with_sibling),
           why_not=conditions.why_no_node_edits),
)

EDITING = (
    Action("accept", keys="enter tab", help="take it; go to next leaf", footer="next"),
    Action("previous_leaf", keys="shift+tab", help="the leaf before"),
    Action("left", keys="left h", help="left along the level", footer="move"),
    Action("parent", keys="up", help="the parent", footer="move"),
    Action("next_node", keys="down j", help="first child, or next node", footer="move"),
    Action("right", keys="right l", help="right along the level", footer="move"),
    Action("previous_node", keys="k", help="the previous node"),
    *NODES,
    _UNDO._replace(footer="undo"),
    _REDO,
    *_not_in_footer(_RANDOMIZE_AND_SWAP),
    *_PANNING,
    _QUIT._replace(footer=""),
    _HELP,
    Action("done", keys="e escape", help="stop editing", footer="done"),
)

# Learning

# It comes before any other action of Esc, which would otherwise leave the screen.
_CLEAR_FIELD = Action("clear_field", keys="escape",
                      help="clear what you have typed", footer="clear",
                      when=conditions.has_typed_text)

IN_A_LESSON = (
    Action("answer", keys="enter",
           help="give the answer", footer="answer",
           when=conditions.is_asking),
    _CLEAR_FIELD,
    Action("go_on", keys="enter",
           help="go on", footer="go on",
           when=conditions.is_not_asking, why_not=conditions.why_no_next_screen),
    Action("show", keys="tab", plain_commands="show",
           help="show me", footer="show me",
           when=conditions.has_task),
    Action("previous_screen", keys="backspace", plain_commands="before",
           help="the screen before", footer="back",
           why_not=conditions.why_no_previous_screen),
)

IN_PRACTICE = (
    Action("answer", keys="enter",
           help="give the answer", footer="answer",
           when=conditions.is_asking),
    _CLEAR_FIELD,
    Action("hint", keys="?", plain_commands="hint ? h",
           help="rule, numbers, then answer", footer="hint",
           when=conditions.is_asking),
    Action("go_on", keys="enter space right",
           help="after feedback: go on", footer="go on",
           when=conditions.is_showing_feedback),
    _RECOMMENDED._replace(keys="enter c", plain_commands="", help="at the end: what is next",
                          when=conditions.is_round_over),
    Action("again", keys="n",
           help="at the end: more of these", footer="more of these",
           when=conditions.is_round_over),
    Action("look_back", keys="left",
           help="the last feedback again", footer="feedback",
           when=conditions.can_look_back),
    Action("read", keys="tab", help="read the panel in full"),
    GLOSSARY,
    Action("level", keys="L",
           help="start at another level", footer="level",
           when=conditions.has_levels),
    Action("tree", plain_commands="tree t", help="the tree in words"),
    _PROGRESS,
)

_SHEET_AS_TEXT = (
    Action("answers", plain_commands="answers", help="what you have written"),
    Action("tree", plain_commands="tree", help="the tree in words"),
)

_UNDOING_ON_A_SHEET = (
    Action("undo", keys="u", help="undo", when=conditions.is_filling_in_tree),
    Action("redo", keys="U", help="redo", when=conditions.is_filling_in_tree),
)

IN_AN_EXAM = (
    Action("next_empty", keys="enter space",
           help="the next empty blank", footer="next",
           when=conditions.is_filling_in_tree),
    Action("next_empty", keys="enter",
           help="on a line: the next one", footer="next",
           when=conditions.is_on_line, is_niche=True),
    Action("next_blank", keys="tab",
           help="the next, even if filled",
           when=conditions.is_unmarked),
    Action("previous_blank", keys="shift+tab",
           help="the blank before",
           when=conditions.is_unmarked),
    Action("explain", keys="enter", plain_commands="why", arguments="NODE",
           help="once marked: explain it", footer="explain",
           when=conditions.is_marked),
    Action("next_slip", keys="tab space",
           help="once marked: next mistake", footer="next mistake",
           when=conditions.is_marked, why_not=conditions.why_no_mistake),
    Action("write", plain_commands="write", arguments="NODE VALUE",
           help="fill in a node",
           when=conditions.is_unmarked),
    Action("erase", keys="backspace",
           help="rub out a character",
           when=conditions.is_filling_in_tree),
    Action("clear", keys="delete", plain_commands="clear", arguments="NODE",
           help="empty the blank",
           when=conditions.is_filling_in_tree),
    Action("strike", keys="x X", plain_commands="strike x prune", arguments="NODE",
           help="strike out an edge; undo", footer="strike",
           when=conditions.is_filling_in_tree, why_not=conditions.why_no_strike),
    Action("best", keys="b B", plain_commands="best", arguments="NODE",
           help="name the best move", footer="best",
           when=conditions.is_filling_in_tree, why_not=conditions.why_no_best_move),
    *_UNDOING_ON_A_SHEET,
    Action("hand_in", keys="H", plain_commands="hand done",
           help="hand it in for marking", footer="hand in",
           when=conditions.is_filling_in_tree),
    Action("hand_in", keys="ctrl+d",
           help="on a line: hand it in", footer="hand in",
           when=conditions.is_on_line, is_niche=True),
    Action("read", keys="r ctrl+r",
           help="read the rules", footer="rules",
           when=conditions.is_filling_in_tree),
    Action("read", keys="ctrl+r",
           help="on a line: read the rules", footer="rules",
           when=conditions.is_on_line, is_niche=True),
    _RECOMMENDED._replace(help="once marked: what is next", when=conditions.is_marked),
    Action("again", keys="n", plain_commands="again",
           help="once marked: another tree", footer="another",
           when=conditions.is_marked),
    Action("read", keys="r", plain_commands="paper",
           help="once marked: the report", footer="report",
           when=conditions.is_marked),
    Action("left", keys="left",
           help="the node to the left", footer="move",
           when=conditions.is_on_tree),
    Action("up", keys="up", help="the parent", footer="move"),
    Action("down", keys="down", help="the first child", footer="move"),
    Action("right", keys="right",
           help="the node to the right", footer="move",
           when=conditions.is_on_tree),
    Action("level", keys="L",
           help="start at another level",
           when=conditions.is_on_tree),
    *_PANNING,
    *_SHEET_AS_TEXT,
    _PROGRESS._replace(when=conditions.is_marked),
)

# In a class

_CHANGING_QUESTION = (
    Action("previous_question", keys="pageup", plain_commands="back",
           help="the question before", footer="question",
           when=conditions.has_several_questions),
    Action("next_question", keys="pagedown", plain_commands="next",
           help="the next question", footer="question",
           when=conditions.has_several_questions),
)
_READ_QUESTION = Action("read", keys="f2 r", plain_commands="question",
                        help="read the question in full", footer="rules")
_FINISH_SHEET = Action("hand_in", keys="f3 H", plain_commands="hand done",
                       help="finish; it names any gaps", footer="finish")

ON_A_SHEET = (
    Action("strike", keys="x X", plain_commands="strike", arguments="NODE",
           help="strike out an edge; undo", footer="strike",
           when=conditions.is_on_tree, why_not=conditions.why_no_strike),
    Action("best", keys="b B",
           help="name the best move", footer="best",
           when=conditions.is_on_tree, why_not=conditions.why_no_best_move),
    _READ_QUESTION,
    *_CHANGING_QUESTION,
    Action("next_empty", keys="enter space", help="the next empty blank", footer="next"),
    Action("next_blank", keys="tab", help="the next, even if filled"),
    Action("previous_blank", keys="shift+tab", help="the blank before"),
    Action("left", keys="left",
           help="the node to the left",
           when=conditions.is_on_tree),
    Action("right", keys="right",
           help="the node to the right",
           when=conditions.is_on_tree),
    Action("erase", keys="backspace",
           help="rub out a character",
           when=conditions.is_on_tree),
    Action("up", keys="up", help="the parent"),
    Action("down", keys="down", help="the first child"),
    Action("clear", keys="delete",
           help="empty the blank",
           when=conditions.is_on_tree),
    *_UNDOING_ON_A_SHEET,
    _FINISH_SHEET,
    *_PANNING,
    *_SHEET_AS_TEXT,
)

# Every letter is typed into the answer here, so no action has one for a key.
IN_A_WRITTEN_ANSWER = (
    *_CHANGING_QUESTION,
    _READ_QUESTION._replace(keys="f2", footer="read"),
    _FINISH_SHEET._replace(keys="f3"),
)

IN_A_REVIEW = (
    Action("decide", keys="enter",
           help="save the score, and go on", footer="save"),
    Action("switch_field", keys="tab shift+tab",
           help="the score, or the comment", footer="comment"),
    Action("previous", keys="pageup", plain_commands="back",
           help="the one before", footer="skip"),
    Action("next", keys="pagedown", plain_commands="next skip",
           help="the next, with no score", footer="skip"),
    Action("read", keys="f2", plain_commands="read",
           help="read all that was sent", footer="read all"),
    Action("open", keys="f3", plain_commands="open", arguments="ID [NUMBER]",
           help="any student's question", footer="find",
           question="Id or name, and a question's number:"),
    *_PANNING,
    Action("tree", plain_commands="tree", help="the key's tree in words"),
)

IN_A_LECTURE = (
    Action("return", keys="r", plain_commands="return r",
           help="return to the lecture", footer="return to lecture",
           handler=lecturing.return_to_lecture, why_not=lecturing.why_no_return),
    Action("back", keys="left pageup up backspace", plain_commands="back b",
           help="the step before", footer="step",
           handler=lecturing.back),
    Action("next", keys="right pagedown down space enter", plain_commands="next n",
           help="the next step", footer="step",
           handler=lecturing.forward),
    Action("predict", keys="b . B", plain_commands="predict p",
           help="hide each result at first", footer="predict",
           handler=lecturing.toggle_predicting),
    Action("change_leaf", keys="e", plain_commands="value e", arguments="LEAF=VALUE",
           help="what if? change a leaf", footer="what if",
           handler=lecturing.change_leaf, why_not=conditions.why_no_node_edits),
    *_only_by_mouse(_only(AT_A_NODE, "change_value")),  # for a double click
    *_only(CHANGING, "algorithm"),
    *_RANDOM_OPPONENT,
    Action("show_code", keys="p", plain_commands="code",
           help="show the pseudo-code", footer="code",
           handler=lecturing.toggle_code),
    Action("previous_slide", keys="[", plain_commands="before",
           help="the tree or screen before", footer="skip",
           handler=lecturing.previous_slide),
    Action("next_slide", keys="]", plain_commands="skip",
           help="the next tree or screen", footer="skip",
           handler=lecturing.next_slide),
    Action("restart", keys="0", plain_commands="restart",
           help="the lecture's beginning",
           handler=lecturing.restart),
    *_not_in_footer(_only(CHANGING, "algorithms", "set", "undo")),
    *_not_in_plain_mode(_only(STEPPING, "first", "last", "next_cut", "over")),
    *_not_in_plain_mode(_not_in_footer(_only(LOOKING, "read", "working"))),
)

# In a live lab

_CLASS_TABLE = Action("class_table", keys="t", plain_commands="class",
                      help="private: who is stuck", footer="names")

HOSTING = (
    Action("ask_class", keys="v", plain_commands="ask v",
           help="the class votes on a step", footer="ask class",
           handler=hosting.ask_class),
    Action("set_work", keys="x", help="set a round or an exam", footer="set work"),
    Action("set_round", plain_commands="round", arguments="[LEVEL] [each|this]",
           help="set a round of practice",
           handler=partial(hosting.set_work, kind_name="round")),
    Action("set_exam", plain_commands="exam", arguments="[LEVEL] [each|this]",
           help="set an exam",
           handler=partial(hosting.set_work, kind_name="exam")),
    _CLASS_TABLE,
)

WHILE_THE_CLASS_ANSWERS = (
    Action("reveal", keys="right pagedown down space enter v", plain_commands="next reveal n",
           help="stop answers, and reveal", footer="reveal",
           handler=hosting.reveal, when=hosting.is_open),
    Action("go_on", keys="right pagedown down space enter r", plain_commands="next n return r",
           help="then: on with the lecture", footer="go on",
           handler=hosting.go_on, when=hosting.is_revealed),
    Action("withdraw", keys="r", plain_commands="return r",
           help="back, revealing nothing", footer="back to lecture",
           handler=hosting.withdraw, when=hosting.is_open),
    _CLASS_TABLE,
    Action("read", keys="i", plain_commands="count", help="the totals in full"),
)

_END_LAB = _QUIT._replace(name="end_lab", help="end the lab, and save it", footer="end lab",
                          handler=hosting.end_lab)

FOLLOWING = (
    Action("rejoin", keys="r", plain_commands="return r",
           help="return to the teacher", footer="follow the teacher",
           handler=following.rejoin, why_not=following.why_no_rejoining),
    Action("open_work", keys="a", plain_commands="answer a",
           help="the question or work set", footer="your work",
           handler=following.open_work, why_not=following.why_no_work),
    Action("back", keys="left h pageup", plain_commands="back b",
           help="look at an earlier step", footer="step",
           handler=following.back),
    Action("next", keys="right l pagedown", plain_commands="next n",
           help="on, up to the teacher's", footer="step",
           handler=following.forward),
    *(action._replace(footer="explain") for action in _only(LOOKING, "down", "up")),
    *_only(LOOKING, "why", "zoom", "read", "tree", "board"),
    *_PANNING,
    Action("give_name", keys="N", plain_commands="name", arguments="NAME",
           help="shared account: your name", question="Your name:", footer="name",
           handler=following.give_name, why_not=following.why_no_name),
    Action("privacy", keys="w", plain_commands="privacy",
           help="what the teacher sees", footer="privacy",
           handler=following.show_privacy),
)

_TO_THE_LECTURE = Action("leave_work", keys="escape q", plain_commands="quit q exit",
                         help="back to the lecture", footer="lecture",
                         handler=following.leave_work)

IN_A_POLL = (
    Action("answer", keys="enter",
           help="send or change the answer", footer="answer",
           when=conditions.is_asking),
    _CLEAR_FIELD,
    Action("read", keys="tab", help="read the panel in full"),
    Action("tree", plain_commands="tree t", help="the tree in words"),
)

# On a board

_ARROW_KEYS = (
    Action("left", keys="left", help="move the cursor left", footer="point"),
    Action("up", keys="up", help="move the cursor up", footer="point"),
    Action("down", keys="down", help="move the cursor down", footer="point"),
    Action("right", keys="right", help="move the cursor right", footer="point"),
)

IN_A_GAME = (
    *_not_in_footer(_ARROW_KEYS),  # the field for a move mentions them
    Action("move", keys="enter space",
           help="play the move",
           when=conditions.is_match_on),
    Action("again", keys="enter", plain_commands="again",
           help="at the end: play again", footer="again",
           handler=playing.restart, when=conditions.is_match_over),
    Action("next_move", keys="tab", help="the list's next move"),
    Action("previous_move", keys="shift+tab", help="the list's move before"),
    _CLEAR_FIELD,
    Action("put_down", keys="escape",
           help="put the piece down",
           when=conditions.is_holding_a_piece),
    # These letters begin no move in any of the bundled games.
    Action("take_back", keys="u", plain_commands="u undo",
           help="take your move back", footer="undo",
           handler=playing.take_back),
    Action("why", keys="y", plain_commands="y why",
           help="step through why"),
    Action("search", keys="s", plain_commands="s search",
           help="step through its search", footer="show search"),
    Action("read", keys="i", help="read the coach in full"),
    Action("set_up", keys="z", plain_commands="position", arguments="POSITION",
           help="set up a position", footer="edit board",
           handler=playing.start_from_position, why_not=conditions.why_no_board_editor),
    Action("algorithm", keys="o", plain_commands="opponent", arguments="[NAME]",
           help="alpha-beta or MCTS", footer="opponent",
           handler=playing.set_algorithm),
    Action("slips", keys="p", plain_commands="slip", arguments="[OFTEN]",
           help="make it err on purpose", footer="opponent errs",
           handler=playing.set_mistake_rate),
    Action("time", keys="t", plain_commands="time", arguments="SECONDS",
           help="think for a set time", footer="time", question="Seconds a move, or none:",
           handler=playing.set_time),
    Action("depth", keys="l", plain_commands="depth", arguments="PLIES",
           help="set the depth limit", footer="depth", question="Depth in plies, or none:",
           handler=playing.set_depth),
    Action("values", keys="v", help="show or hide the values", footer="values"),
    Action("swap", keys="m", plain_commands="m swap",
           help="swap sides", footer="swap",
           handler=playing.swap_sides),
    Action("stop", keys="escape X",
           help="stop its thinking",
           handler=playing.stop_thinking, why_not=conditions.why_not_thinking),
)

SETTING_UP = (
    *_ARROW_KEYS,
    Action("toggle", keys="space", help="put down, or take up", footer="put"),
    Action("empty", keys="backspace delete", help="empty this cell"),
    Action("mover", keys="tab", help="change who is to move", footer="whose turn"),
    Action("clear", keys="C c", help="empty the board", footer="clear"),
    Action("type", keys="T t", help="type it as text", footer="type"),
    Action("accept", keys="enter", help="use this position", footer="done"),
    _HELP,
    Action("close", keys="escape", help="leave it as it was", footer="cancel"),
)

# In a list

IN_A_LIST = (
    Action("previous_row", keys="up k", help="the row above", footer="move"),
    Action("next_row", keys="down j tab", help="the row below", footer="move"),
    Action("page_up", keys="pageup", help="a page up"),
    Action("page_down", keys="pagedown", help="a page down"),
    Action("first_row", keys="home", help="the first row"),
    Action("last_row", keys="end", help="the last row"),
    Action("choose", keys="enter", help="choose this row", footer="choose"),
)

IN_THE_COURSE = (
    _RECOMMENDED,
    Action("syllabus", keys="u", help="choose your course's units", footer="units"),
    _PROGRESS._replace(keys="r"),
    GLOSSARY,
)

IN_THE_LIBRARY = (
    Action("find", keys="/", help="search; or just type", footer="search"),
)

# fmt: on

# The places

EXPLORE: Sections = {
    "Stepping": (*_FILLING_BLANKS, *STEPPING),
    "At the selected node": AT_A_NODE,
    "Changing": CHANGING,
    "Looking": LOOKING,
    "Files and more": (*FILES, *SHORTCUTS, GLOSSARY._replace(footer="")),
    "Places": (*_NAVIGATION, _HELP, _QUIT),
}
# Plain mode has no separate editor, so its commands on a tree include the edits of a node.
PLAIN: Sections = {**EXPLORE, "Editing": NODES}
EDITOR: Sections = {
    "Editing: type a value, or a row such as 2,4,6": _except(EDITING, "help", "done"),
    "Places": (*_NAVIGATION, *_only(EDITING, "help", "done")),
}
LESSON: Sections = {
    "In a lesson": (
        *_except(IN_A_LESSON, "previous_screen"),
        GLOSSARY,  # before the last, which has a button, so that a narrow footer keeps it
        *_only(IN_A_LESSON, "previous_screen"),
    ),
    "Stepping": STEPPING,
    "Looking": _not_in_footer(_except(LOOKING, "fold", "side")),
    "Changing": (
        *_not_in_footer(_except(CHANGING, "random", "new")),
        *_only_by_mouse(_only(AT_A_NODE, "change_value", "swap_root")),  # for a double click
    ),
    "Places": (*_NAVIGATION, _HELP, _QUIT_OR_ESCAPE),
}
# While a question is open, the help's key gives a hint instead.
_HELP_IN_PRACTICE = _HELP._replace(
    plain_commands="", help="once answered: this list", when=conditions.is_not_asking
)
PRACTICE: Sections = {
    "In practice": IN_PRACTICE,
    "Places": (*_NAVIGATION, _HELP_IN_PRACTICE, _QUIT_OR_ESCAPE),
}
EXAM: Sections = {
    "In an exam: type into a blank": IN_AN_EXAM,
    "Places": (
        *_NAVIGATION,
        _HELP,
        _QUIT_OR_ESCAPE._replace(when=conditions.is_on_tree),
        Action(
            "close",
            keys="escape",
            help="on a line: quit or go back",
            footer="quit",
            when=conditions.is_on_line,
            is_niche=True,
        ),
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
# A clicker's other buttons send F5 and Esc, so those keys do nothing in a lecture.
LECTURE: Sections = {"Presenting": (*IN_A_LECTURE, _THEME._replace(footer="theme"), _HELP, _QUIT)}
SHARED_LECTURE: Sections = {
    "Presenting": _only(IN_A_LECTURE, "return", "back", "next"),
    "With the class": HOSTING,
    "More": (*_except(IN_A_LECTURE, "return", "back", "next"), _THEME, _HELP, _END_LAB),
}
HOSTED_ACTIVITY: Sections = {
    "While the class answers": (*WHILE_THE_CLASS_ANSWERS, _THEME, _HELP, _END_LAB)
}
FOLLOWED_LECTURE: Sections = {
    "Following a lecture": (*FOLLOWING, _THEME, _HELP, _QUIT._replace(help="leave the lab"))
}
LAB_POLL: Sections = {"Answering the teacher": (*IN_A_POLL, _THEME, _HELP, _TO_THE_LECTURE)}
# In a lab, a student works only on the tree that was set.
_ON_OTHER_TREES = ("recommended", "again", "level", "progress")
LAB_ROUND: Sections = {
    "In practice": _except(IN_PRACTICE, *_ON_OTHER_TREES),
    "More": (_THEME, _HELP_IN_PRACTICE, _TO_THE_LECTURE),
}
LAB_EXAM: Sections = {
    "In an exam: type into a blank": _except(IN_AN_EXAM, *_ON_OTHER_TREES),
    "More": (_THEME, _HELP, _TO_THE_LECTURE),
}
GAME: Sections = {
    "In a game: point at a move, or type it": IN_A_GAME,
    "Places": (*_NAVIGATION, _HELP, _QUIT),
}
SET_UP: Sections = {"Setting up a position: type a piece": SETTING_UP}
LIST: Sections = {"In a list": IN_A_LIST, "Places": (*_NAVIGATION, _HELP, _QUIT_OR_ESCAPE)}
COURSE: Sections = {"In a list": IN_A_LIST, "Your course": IN_THE_COURSE, "Places": LIST["Places"]}
LIBRARY: Sections = {**LIST, "In a list": (*IN_A_LIST, *IN_THE_LIBRARY)}
