"""A kind of answer, such as a number or a set of leaves, and what is read from typed text."""

import operator
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from tutor.learning.answers import prose
from tutor.learning.answers.prose import Bearing, MentionTest
from tutor.learning.answers.tokens import Token, Tokens, normalize, source_of, tokenize
from tutor.system.errors import TutorError
from tutor.system.text import quoted

_MOST_TOKENS_SEARCHED = 80  # a longer text is understood only if it is all one answer
_MOST_WORDS_BEFORE = 8


class NoMatch(TutorError):
    """The tokens are not an answer of this type."""


class Response(NamedTuple):
    """What a learner gave for one question."""

    text: str
    value: Any = None
    problem: str = ""  # why there is no value
    unread: str = ""  # words beside the value that were not understood


def _is_number(token: Token) -> bool:
    return token.is_number


@dataclass(frozen=True, kw_only=True)
class AnswerType:
    grammar: Callable[[Tokens], Any]  # it uses every token, or raises NoMatch
    show: Callable[[Any], str]  # as a learner would type it
    noun: str  # it completes "That is not ..."
    advice: str  # a sentence on how to type one
    same: Callable[[Any, Any], bool] = operator.eq  # given an answer, and then the right one
    display: Callable[[Any], str] | None = None  # for a sentence, if that differs from `show`
    field_label: str = ""  # what stands before the learner's typing
    words: Sequence[str] = ()  # that an answer may begin with, so their letters are not commands
    is_mention: MentionTest = _is_number
    join: Callable[[Any, Any], Any] | None = None  # the parts of a list that runs over two lines
    literals: Mapping[str, Any] = field(default_factory=dict)  # texts that need no parsing

    def describe(self, value: Any) -> str:
        """Return the value as a sentence would give it."""
        return (self.display or self.show)(value)

    def parse(self, text: str) -> Any:
        """Return the value that the text means. Raise TutorError unless all is understood."""
        response = self.read(text)
        if response.problem:
            raise TutorError(response.problem)
        if response.unread:
            raise TutorError(f"{quoted(response.unread)} was not understood. {self.advice}")
        return response.value

    def read(self, text: str) -> Response:
        """Return the answer in the text, with any words around it that were not understood."""
        return self._read_once(text.strip())

    @cached_property
    def _read_once(self) -> Callable[[str], Response]:
        return lru_cache(maxsize=1024)(self._read)  # a class types the same numbers again and again

    def _read(self, text: str) -> Response:
        if text in self.literals:
            return Response(text, self.literals[text])
        plain = normalize(text)
        tokens = tokenize(plain)
        cause = ""
        try:
            return Response(text, self.grammar(tokens))
        except NoMatch:
            pass
        except TutorError as error:
            cause = str(error)
        found = self._find(tokens, plain) if len(tokens) <= _MOST_TOKENS_SEARCHED else None
        if found and not (cause and found.unread):
            return found._replace(text=text)
        return Response(text, problem=cause or f"{quoted(text)} is not {self.noun}. {self.advice}")

    def _find(self, tokens: Tokens, text: str) -> Response | None:
        """Return the longest answer among other words, preferring one that leaves no doubt."""
        tokens, asides = self._split_off_asides(tokens)
        is_list = self.join is not None
        doubts = []
        for aside in asides:
            bearing = prose.bearing_of_aside(aside, self.is_mention, is_list)
            if bearing is Bearing.RIVAL:
                return None
            if bearing is Bearing.UNKNOWN:
                doubts.append(aside)

        best = None
        for start in range(min(len(tokens), _MOST_WORDS_BEFORE + 1)):
            before = prose.bearing_before(tokens[:start], self.is_mention)
            if before is Bearing.RIVAL:
                continue
            for end in range(len(tokens), start, -1):
                if prose.splits_an_aside(tokens, end):
                    continue
                with suppress(TutorError):
                    value = self.grammar(tokens[start:end])
                    after = prose.bearing_after(tokens[end:], self.is_mention, is_list)
                    if after is Bearing.RIVAL:
                        continue
                    if prose.may_be_a_pronoun(tokens, end - 1):
                        return Response(text, value, unread=source_of(tokens[end - 1 :], text))
                    unread = list(doubts)
                    if before:
                        unread.append(tokens[:start])
                    if after:
                        unread.append(tokens[end:])
                    words = " ".join(source_of(run, text).strip(",;- ") for run in unread)
                    if not (before or after):
                        return Response(text, value, unread=words)
                    best = best or Response(text, value, unread=words)
        return best

    def _split_off_asides(self, tokens: Tokens) -> tuple[Tokens, list[Tokens]]:
        """Separate the brackets that hold a remark, as in `K (cut at E), N`, from the rest."""
        kept: list[Token] = []
        asides: list[Tokens] = []
        for is_bracketed, group in groupby(tokens, lambda token: token.is_bracketed):
            run = list(group)
            if is_bracketed and any(t.is_word and not self.is_mention(t) for t in run):
                asides.append(run)
            else:
                kept += run
        return (kept, asides) if kept else (tokens, [])
