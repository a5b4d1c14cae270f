"""What learners call things. Each pattern is for a name in lower case, without underscores."""

import ast
import re
from collections.abc import Mapping
from enum import Enum

from tutor.codecheck.analysis.source import Scope, literal
from tutor.codecheck.harness.recursion import name_of, plain


class Role(Enum):
    """Of a parameter, a global or an attribute. The first that fits a name is taken."""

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


# What a node, a state or a game is asked for. A leading `get` is dropped.
_MEMBERS = {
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
_KINDS = {"leaf": "leaf|term", "chance": "chan|exp|rand|avg|aver|prob", "max": "max", "min": "min"}


def _first_fit(name: str, patterns: Mapping[str, str]) -> str:
    return next((key for key, pattern in patterns.items() if re.fullmatch(pattern, name)), "")


def member_role(name: str, more: Mapping[str, str] = {}) -> str:
    return _first_fit(plain(name).removeprefix("get"), {**more, **_MEMBERS, **more})


def role_of(name: str) -> Role | None:
    return next((role for role in Role if re.fullmatch(role.value, plain(name))), None)


def kind_named(text: str) -> str:
    """max, min, chance or leaf, from `"MAX"` or `NodeType.CHANCE`."""
    word = plain(text).rpartition(".")[2]
    return next((kind for kind, pattern in _KINDS.items() if re.search(pattern, word)), "")


def _by_use(scope: Scope, name: str) -> Role | None:
    passed = scope.passed_as(name)
    for each in passed:
        is_turned = isinstance(each, ast.UnaryOp) and name_of(each.operand) == name
        if isinstance(literal(each), bool) or is_turned:
            return Role.TURN
        is_a_step = isinstance(each, ast.BinOp) and isinstance(each.op, ast.Add | ast.Sub)
        terms = [*ast.iter_child_nodes(each)]
        if is_a_step and name in map(name_of, terms) and 1 in map(literal, terms):
            return Role.DEPTH
    for change in scope.all(ast.Assign):
        if name in map(name_of, change.targets) and isinstance(change.value, ast.Call) and passed:
            bounds = {"max": Role.ALPHA, "min": Role.BETA}
            return bounds.get(name_of(change.value.func))
    return None


def parameter_roles(scope: Scope) -> dict[str, Role | None]:
    """By its name or else, for a name in another language, by what is done with it."""
    names = scope.function.parameters
    roles = {name: role_of(name) or _by_use(scope, name) for name in names}
    for low, high in (("a", "b"), ("lo", "hi"), ("low", "high"), ("lower", "upper")):
        if low in roles and high in roles and Role.ALPHA not in map(role_of, names):
            roles[low], roles[high] = Role.ALPHA, Role.BETA
    for name in names:
        if roles[name] is Role.LIMIT and Role.DEPTH not in roles.values():
            is_spent = any(isinstance(each, ast.BinOp) for each in scope.passed_as(name))
            roles[name] = Role.DEPTH if is_spent else Role.LIMIT
    return roles


def depths_among(roles: Mapping[str, Role | None]) -> list[str]:
    return [name for name in roles if roles[name] is Role.DEPTH]


def named_for(scope: Scope, role: Role) -> list[str]:
    """The parameters whose names say so, of the function and of all that it calls."""
    return [each.arg for each in scope.all(ast.arg) if role_of(each.arg) is role]
