"""What learners call things. Each pattern is for a name in lower case, without underscores."""

import ast
import re
from collections.abc import Mapping
from enum import Enum

from tutor.codecheck.analysis.source import FunctionScope
from tutor.codecheck.analysis.syntax import literal_value
from tutor.codecheck.harness.call_graph import name_of, normalize_name


class NameRole(Enum):
    """What a parameter, a global or an attribute is for. The first pattern that fits is taken."""

    ALPHA = "(cur|current)?(al(ph|f|p)a|α)(val|value)?"
    BETA = "(cur|current)?(beta|β)(val|value)?"
    GAME = "game|problem|rules"
    EVALUATE = r"(eval|evaluate|evaluation|heuristic|score|scoring|utility)(fn|func|function)|heuristic|evaluate"
    LIMIT = r"(max|maximum|target|tree|total|search|cutoff|final|last|leaf|num)(depth|levels?|ply|plies|height|d)|h|height|(depth|ply)?limit|depthmax|levels"
    DEPTH = r"\w*(depth|level)(left|remaining)?|d|ply|plies\w*|prof\w*|tiefe"
    MAXIMIZING = r"(is|es|bool|do|should)?max(i|imi[sz]\w*|ing|s)?(player|turn|node|agent|move|mode|flag)*|playermax"
    MINIMIZING = r"(is|bool)?min(imi[sz]\w*)?(player|turn|node|agent|move)*"
    COLOUR = r"colou?r|sign|\w*multiplier"
    BRANCHING = r"(num|no|noof)?branch(es|ing)?(factor)?|width|bf"
    INDEX = r"(cur|current)?(node|leaf)?(index|idx|ind)|i|pos|nodeid"
    VALUES = r"\w*(values|scores|leaves|leafs|utilities|payoffs|points|vals)|leaf\w+|terminal\w*|arr|array|heuristics"
    EDGES = r"(game)?(tree|graph)(dict|map)?|adj\w*|children|edges|successors"
    NODE = r"\w*(node|state|board|position)|nodo|noeud|knoten|estado|root|start|current|n|s|grid|cells|squares"
    OPPONENT = r"opp(onent)?\w*|human\w*|hu(player)?|user\w*|other\w*|enemy"
    TURN = r"\w*(player|turn|mark|symbol|letter|piece|type)\w*|agent\w*|side|who|mover|kind|mode|role|(is)?(ai|ia|comp|computer|bot|cpu|me)\d?"


# The roles of the members that a node, a state or a game is asked for. A leading `get` is dropped.
_MEMBER_PATTERNS = {
    "children": r"(generate|all|possible|next)?(child(ren|s)?(nodes?|list|states?)?|succ?ess?ors|succs?|successorstates)|(obtener)?hijos|filhos|fils|enfants|kinder|figli|anak|kids|branches|neighbou?rs|subtrees|sons|nodes|(next|possible)(states|nodes|positions)|expand(node)?",
    "value": r"(static|heuristic|node|leaf|terminal)?(value|val|score|eval|evaluate|evaluation|utility|heuristic)(function|fn|board|state|position|node|value)?|valore?|valeur|wert|nilai|goodness|payoff|data|worth|reward|points",
    "terminal": r"(is|check)?(leaf|terminal|over|end|final|done|finished|gameover|ended)(node|state|test)?|gameisover|(es|e|est|ist)?(hoja|folha|feuille|blatt)",
    "inner": "haschildren",
    "maximizing": r"(is)?max(imi[sz]\w*|s)?(player|turn|node)+|is(max|maximi[sz]\w*)|maximi[sz]\w*",
    "minimizing": r"(is)?min(imi[sz]\w*)?(player|turn|node)+|is(min|minimi[sz]\w*)",
    "chance": "(is)?chance(node)?",
    "kind": "(node)?(type|kind)",
    "mover": "(current)?(player|turn)|tomove|colou?r",
    "left": "left(child)?",
    "right": "right(child)?",
    "moves": "(all|generate)?(legal|possible|available|valid)?(moves|actions)|(available|empty|free)(positions|cells|squares)",
    "play": "(make|apply|do|play|simulate|take)(move|action)|result|play|push|apply|(generate)?successor|nextstate|generatechild",
    "undo": "(undo|unmake|revert)(move)?",
    "probability": "prob|probability|p|weight",
    "probabilities": "probs|probabilities|weights",
    "name": "name|id|label|key|(last)?move|action",
    "parent": "parent",
    "level": "depth|level",
    "copy": "copy|clone",
    "root": "root(node)?|initial(state)?",
}  # fmt: skip
_NODE_KIND_PATTERNS = {
    "leaf": "leaf|term",
    "chance": "chan|exp|rand|avg|aver|prob",
    "max": "max",
    "min": "min",
}
_WINDOW_NAME_PAIRS = (("a", "b"), ("lo", "hi"), ("low", "high"), ("lower", "upper"))

ParameterRoles = Mapping[str, NameRole | None]  # None where nothing says what it is for
TURN_ROLES = (NameRole.MAXIMIZING, NameRole.MINIMIZING, NameRole.COLOUR, NameRole.TURN)


def member_role(name: str, extra_patterns: Mapping[str, str] = {}) -> str:
    """Return the role of a node's or a game's member, such as "terminal" for `isLeaf`, or "".

    `extra_patterns` are tried first, and replace the usual pattern for the same role.
    """
    word = normalize_name(name).removeprefix("get")
    patterns = {**extra_patterns, **_MEMBER_PATTERNS, **extra_patterns}
    return next((role for role, pattern in patterns.items() if re.fullmatch(pattern, word)), "")


def role_of(name: str) -> NameRole | None:
    """Return what a variable is for, judging by its name alone."""
    word = normalize_name(name)
    return next((role for role in NameRole if re.fullmatch(role.value, word)), None)


def node_kind_named_by(label: str) -> str:
    """Return max, min, chance or leaf, for a label such as `"MAX"` or `NodeType.CHANCE`; or ""."""
    word = normalize_name(label).rpartition(".")[2]
    patterns = _NODE_KIND_PATTERNS.items()
    return next((kind for kind, pattern in patterns if re.search(pattern, word)), "")


def _role_from_use(scope: FunctionScope, parameter: str) -> NameRole | None:
    """Return what a parameter is for, judging by what the function does with it."""
    arguments = scope.recursive_arguments(parameter)
    for argument in arguments:
        is_flipped = isinstance(argument, ast.UnaryOp) and name_of(argument.operand) == parameter
        if isinstance(literal_value(argument), bool) or is_flipped:
            return NameRole.TURN
        if isinstance(argument, ast.BinOp) and isinstance(argument.op, ast.Add | ast.Sub):
            terms = (argument.left, argument.right)
            if parameter in map(name_of, terms) and 1 in map(literal_value, terms):
                return NameRole.DEPTH
    if not arguments:
        return None
    for assignment in scope.find_all(ast.Assign):
        if parameter in map(name_of, assignment.targets) and isinstance(assignment.value, ast.Call):
            bounds = {"max": NameRole.ALPHA, "min": NameRole.BETA}
            return bounds.get(name_of(assignment.value.func))
    return None


def parameter_roles(scope: FunctionScope) -> dict[str, NameRole | None]:
    """Return each parameter's role: by its name or, for one in another language, by its use."""
    names = scope.function.parameters
    roles = {name: role_of(name) or _role_from_use(scope, name) for name in names}
    for low, high in _WINDOW_NAME_PAIRS:
        if low in roles and high in roles and NameRole.ALPHA not in map(role_of, names):
            roles[low] = NameRole.ALPHA
            roles[high] = NameRole.BETA
    for name in names:
        # A `max_depth` that the recursion itself counts down is the depth that is left.
        may_be_the_depth = roles[name] is NameRole.LIMIT and NameRole.DEPTH not in roles.values()
        if may_be_the_depth and any(
            isinstance(argument, ast.BinOp) for argument in scope.recursive_arguments(name)
        ):
            roles[name] = NameRole.DEPTH
    return roles


def names_with_role(roles: ParameterRoles, role: NameRole | None) -> list[str]:
    return [name for name in roles if roles[name] is role]


def first_with_role(roles: ParameterRoles, *preferred: NameRole | None) -> str:
    """Return the first parameter that has the earliest possible of these roles, or ""."""
    return next((name for role in preferred for name in names_with_role(roles, role)), "")


def parameters_named_for(scope: FunctionScope, role: NameRole) -> list[str]:
    """Return the parameters whose names give this role, in the function and all that it calls."""
    return [node.arg for node in scope.find_all(ast.arg) if role_of(node.arg) is role]
