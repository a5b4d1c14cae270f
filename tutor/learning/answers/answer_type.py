"""A kind of answer, such as a number or a set of leaves, and what is read from typed text."""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from tutor.learning.answers import prose
from tutor.learning.answers.prose import Bearing, MentionTest
from tutor.learning.answers.tokens import AnswerToken, Tokens, normalize, source_of, tokenize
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


class _Reading(NamedTuple):
    """A run of tokens that is an answer, and how the words on either side bear on it."""

    start: int
    end: int
    value: Any
    before: Bearing
    after: Bearing


def _is_number(token: AnswerToken) -> bool:
    return token.is_number


@dataclass(frozen=True, kw_only=True)
class AnswerType:
    """How one kind of answer is parsed, shown and compared."""

    grammar: Callable[[Tokens], Any]  # it uses every token, or raises NoMatch
    show: Callable[[Any], str]  # as a learner would type it
    noun: str  # it completes "That is not ..."
    advice: str  # a sentence on how to type one
    same: Callable[[Any, Any], bool] = operator.eq  # given an answer, and then the right one
    display: Callable[[Any], str] | None = None  # for a sentence, if that differs from `show`
    field_label: str = ""  # what stands before the learner's typing
    words: Sequence[str] = ()  # an answer may begin with these, so their letters are not commands
    choices: Sequence[str] = ()  # every answer as it is typed, if there are only a few
    is_mention: MentionTest = _is_number  # whether a token could be part of such an answer
    join: Callable[[Any, Any], Any] | None = None  # for a list: joins the pieces from two lines
    literals: Mapping[str, Any] = field(default_factory=dict)  # texts that need no parsing
    is_read_whole: bool = False  # if so, an answer is never picked out from among other words

    def describe(self, value: Any) -> str:
        """Return the value as a sentence would give it."""
        return (self.display or self.show)(value)

    def could_start_with(self, character: str) -> bool:
        """Return whether an answer can begin with a letter, which is then not a command."""
        return any(word[0].lower() == character.lower() for word in self.words)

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
        return self._cached_read(text.strip())

    @cached_property
    def _cached_read(self) -> Callable[[str], Response]:
        """`_read_uncached`, with a cache for this answer type alone."""
        return lru_cache(maxsize=1024)(
            self._read_uncached
        )  # a class types the same numbers again and again

    def _read_uncached(self, text: str) -> Response:
        """Parse the whole text as an answer; or failing that, look for one among its words."""
        if text in self.literals:
            return Response(text, self.literals[text])
        plain = normalize(text)
        tokens = tokenize(plain)
        problem = ""
        try:
            return Response(text, self.grammar(tokens))
        except NoMatch:
            pass
        except TutorError as error:
            problem = str(error)
        response = None
        if len(tokens) <= _MOST_TOKENS_SEARCHED and not self.is_read_whole:
            response = self._find_among_words(tokens, plain)
        if response and not (problem and response.unread):
            return response._replace(text=text)
        return Response(
            text, problem=problem or f"{quoted(text)} is not {self.noun}. {self.advice}"
        )

    def _find_among_words(self, tokens: Tokens, text: str) -> Response | None:
        """Return the longest answer among other words, preferring one that leaves no doubt."""
        tokens, asides = self._split_off_asides(tokens)
        is_list = self.join is not None
        unread_asides = []
        for aside in asides:
            bearing = prose.bearing_of_aside(aside, self.is_mention, is_list)
            if bearing is Bearing.RIVAL:
                return None
            if bearing is Bearing.UNKNOWN:
                unread_asides.append(aside)

        doubtful_response = None
        for start, end, value, before, after in self._readings(tokens):
            if prose.may_be_a_pronoun(tokens, end - 1):
                return Response(text, value, unread=source_of(tokens[end - 1 :], text))
            unread_runs = list(unread_asides)
            if before is Bearing.UNKNOWN:
                unread_runs.append(tokens[:start])
            if after is Bearing.UNKNOWN:
                unread_runs.append(tokens[end:])
            unread = " ".join(source_of(run, text).strip(",;- ") for run in unread_runs)
            if before is Bearing.NONE and after is Bearing.NONE:
                return Response(text, value, unread=unread)
            if doubtful_response is None:
                doubtful_response = Response(text, value, unread=unread)
        return doubtful_response

    def _readings(self, tokens: Tokens) -> Iterator[_Reading]:
        """Yield each run of tokens that is an answer, unless the words around it contradict it.

        The earliest runs come first, and of those the longest.
        """
        is_list = self.join is not None
        for start in range(min(len(tokens), _MOST_WORDS_BEFORE + 1)):
            before = prose.bearing_before(tokens[:start], self.is_mention)
            if before is Bearing.RIVAL:
                continue
            for end in range(len(tokens), start, -1):
                if prose.splits_an_aside(tokens, end):
                    continue
                try:
                    value = self.grammar(tokens[start:end])
                except TutorError:
                    continue
                after = prose.bearing_after(tokens[end:], self.is_mention, is_list)
                if after is not Bearing.RIVAL:
                    yield _Reading(start, end, value, before, after)

    def _split_off_asides(self, tokens: Tokens) -> tuple[Tokens, list[Tokens]]:
        """Separate the brackets that hold a remark, as in `K (cut at E), N`, from the rest."""
        kept: list[AnswerToken] = []
        asides: list[Tokens] = []
        for is_bracketed, group in groupby(tokens, lambda token: token.is_bracketed):
            run = list(group)
            if is_bracketed and any(token.is_word and not self.is_mention(token) for token in run):
                asides.append(run)
            else:
                kept += run
        return (kept, asides) if kept else (tokens, [])
