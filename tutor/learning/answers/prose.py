"""Judges the words that stand around an answer: whether they could change what it means.

Only listed words are taken to be harmless. Anything else is a doubt, for a person to look at.
"""

from collections.abc import Callable
from enum import IntEnum

from tutor.learning.answers.tokens import RELATIONS, AnswerToken, Phrases, Tokens, text_at, texts

MentionTest = Callable[[AnswerToken], bool]  # whether a token could be a part of the answer


class Bearing(IntEnum):
    """How some words bear on the answer beside them, from the least to the most."""

    NONE = 0  # a hedge, a reason or a courtesy
    UNKNOWN = 1  # they were not understood
    RIVAL = 2  # they deny the answer, or offer another


def _word_set(text: str) -> frozenset[str]:
    """Return the set of the words in a text."""
    return frozenset(text.split())


# These give no answer by themselves, so a whole line of them is a remark.
_ASIDES = Phrases(
    dict.fromkeys(
        (
            *("i think", "i guess", "i believe", "i hope", "i suppose", "i reckon", "i'd say"),
            *("not sure", "not certain", "not confident", "not too sure", "not very sure"),
            *("not 100% sure", "not really sure", "best regards", "best wishes", "all the best"),
            *("this one", "that one", "is right", "that's right", "it's right", "no idea"),
            *("ran out of time", "don't know", "do not know", "see above", "see below"),
        ),
        "",
    )
)
_HARMLESS_WORDS = _word_set(
    """i i'm i've me my am is was were are be been it it's its this that that's these the a an
    about of on for with and here very really quite pretty bit so think sure unsure certain
    confident hope hopefully probably maybe perhaps possibly guess sorry late thanks thank you
    please regards kind cheers hello hi dear professor hard easy tricky difficult confusing fun
    question answer answers working work notes done end finished checked twice double ok okay
    correct found took long time"""
)
# These are harmless beside an answer, as in `we prune S and V` or `when x >= 8`.
_FRAMING = _word_set(
    """we will would should must can get gets got then therefore thus hence final value values
    worth returns return returned equals leaf leaves node nodes child move best choose chooses
    chosen pick picks take takes play plays go goes to pruned prune prunes skipped skip skips
    selected select selects when whenever if iff only both all max min approximately approx
    roughly exact exactly"""
)
REASONS = _word_set("because since as so due given from via by after cut cuts cutoff #")
_CORRECTIONS = _word_set("actually instead rather maybe perhaps also too plus but sorry should")
_RETRACTIONS = _word_set("correction mean meant oops wait scratch typo")
_DENIALS = _word_set("not no never except without neither nor or either unless isn't aren't")
_PUNCTUATION = _word_set(", . ; : ! ? - ( ) [ ] -> = ≈ ~ |")
_WORDS_AFTER_A_NAME = _word_set("and is are too also or as pruned skipped")


def _without_asides(tokens: Tokens) -> list[AnswerToken]:
    """Return the tokens without any stock remarks, such as `I think` or `not sure`."""
    return [item for item in _ASIDES.replace(tokens) if isinstance(item, AnswerToken)]


def splits_an_aside(tokens: Tokens, index: int) -> bool:
    """Return whether this index falls after the first word of an aside, such as `I think`."""
    return _ASIDES.match(tokens, index - 1) is not None


def may_be_a_pronoun(tokens: Tokens, index: int) -> bool:
    """Return whether the token is an `I` that could be a node, or could begin a sentence."""
    if tokens[index].text != "i" or index + 1 == len(tokens):
        return False
    following = tokens[index + 1]
    return following.is_word and following.text not in _WORDS_AFTER_A_NAME | REASONS


def _has_mention(tokens: Tokens, is_mention: MentionTest) -> bool:
    """Return whether any token could be an answer. The `I` of `I found` is not node I."""
    for index, token in enumerate(tokens):
        if not is_mention(token):
            continue
        following = tokens[index + 1] if index + 1 < len(tokens) else None
        is_english = (
            token.text in ("i", "a")
            and following is not None
            and following.is_word
            and following.text not in _WORDS_AFTER_A_NAME
            and not is_mention(following)
        )
        if not is_english:
            return True
    return False


def _bearing_of_words(tokens: Tokens, is_mention: MentionTest) -> Bearing:
    """Return how some plain words bear on the answer beside them."""
    words = set(texts(tokens))
    if _has_mention(tokens, is_mention) or words & (_DENIALS | _RETRACTIONS):
        return Bearing.RIVAL
    is_a_lone_letter = words - _PUNCTUATION in ({"i"}, {"a"})  # as in `-i`, which is no remark
    if words <= _HARMLESS_WORDS | _FRAMING | _PUNCTUATION and not is_a_lone_letter:
        return Bearing.NONE
    return Bearing.UNKNOWN


def _gives_a_reason(tokens: Tokens) -> bool:
    """Return whether the tokens hold a word such as `because`, or a comparison."""
    return bool(set(texts(tokens)) & {*REASONS, *RELATIONS, "min", "max", "α", "β"})


def bearing_of_reason(tokens: Tokens, is_mention: MentionTest, is_list: bool) -> Bearing:
    """Return how a reason bears on the answer that it follows.

    A reason may mention any number or node, unless that could be more of a list.
    """
    if set(texts(tokens)) & _RETRACTIONS:
        return Bearing.RIVAL
    is_a_bare_comment = text_at(tokens, 0) == "#" and not _gives_a_reason(tokens[1:])
    may_add = (is_list or is_a_bare_comment) and _has_mention(tokens, is_mention)
    if may_add or set(texts(tokens)) & _CORRECTIONS:
        return Bearing.UNKNOWN
    return Bearing.NONE


def bearing_of_aside(tokens: Tokens, is_mention: MentionTest, is_list: bool) -> Bearing:
    """Return how a remark in brackets bears on the answer beside it.

    Unless the remark gives a reason, a number or node that it mentions may be another answer.
    """
    if is_only_a_remark(tokens):
        return Bearing.NONE
    if tokens[1].text in ("or", "not", "no"):
        return Bearing.RIVAL
    return bearing_of_reason(tokens, is_mention, is_list or not _gives_a_reason(tokens))


def bearing_before(tokens: Tokens, is_mention: MentionTest) -> Bearing:
    """Return how the words that come before an answer bear on it."""
    return _bearing_of_words(_without_asides(tokens), is_mention)


def bearing_after(tokens: Tokens, is_mention: MentionTest, is_list: bool) -> Bearing:
    """Return how the words that follow an answer bear on it. They may end in a reason."""
    tokens = _without_asides(tokens)
    if tokens and tokens[0].text in RELATIONS:  # `2 <= 5` may be a value and then its cut test
        return Bearing.UNKNOWN
    reason_start = next(
        (index for index, token in enumerate(tokens) if token.text in REASONS), len(tokens)
    )
    return max(
        _bearing_of_words(tokens[:reason_start], is_mention),
        bearing_of_reason(tokens[reason_start:], is_mention, is_list),
    )


def is_only_a_remark(tokens: Tokens) -> bool:
    """Return whether the tokens are only hedges and courtesies, such as `not sure, sorry`."""
    words = [token for token in _without_asides(tokens) if token.text not in _PUNCTUATION]
    could_be_names = all(word.text in ("i", "a") or word.typed.isupper() for word in words)
    return set(texts(words)) <= _HARMLESS_WORDS and not (words and could_be_names)


def is_framing(tokens: Tokens) -> bool:
    """Return whether these words, such as `I think the`, can come before a label."""
    return set(texts(_without_asides(tokens))) <= _HARMLESS_WORDS | _FRAMING | _PUNCTUATION
