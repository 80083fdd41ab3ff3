"""The keywords that are listened for, the ways to say them, and finding one in a text."""

import difflib
import re
from collections.abc import Mapping, Sequence

from kinesync import KinesyncError
from kinesync.speech.words import Words, words_of

_ANSWERS = {
    "yes": "yes, yeah, yep, yup, sure, okay, ok, of course, certainly, absolutely, definitely, correct, "
    "all right, alright, that's right",
    "no": "no, nope, nah, no way, not really, not at all, of course not, certainly not, absolutely not, "
    "definitely not",
}
_UNITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TEENS = (
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
NUMBERS = (
    *("zero", *_UNITS, "ten", *_TEENS),
    *(f"{ten} {unit}".strip() for ten in _TENS for unit in ("", *_UNITS)),
    "one hundred",
)

_PADDING = "please|thanks|thank you|um|uh|oh|well|hmm|i think|it's|it is|number"
_PADDED = re.compile(rf"(?:(?:{_PADDING})(?: |$))*(.*?)(?: (?:{_PADDING}))*")
_CLAUSE_END = re.compile(r"[.,;:!?…]+(?:\s|$)")
_LONGEST_ANSWER = 300
_ARTICLES = ("the", "a", "an")
_SPELT_ALIKE = 0.92
"""One letter more or less in seven, as in harbour and harbor."""


class Keywords:
    def __init__(self, own: Sequence[str] | Mapping[str, Sequence[str]] = (), english: bool = True) -> None:
        self._english = english
        taken: dict[Words, str] = {}
        for keyword in own:
            forms = own[keyword] if isinstance(own, Mapping) else [keyword]
            if not (keyword and forms and all(map(words_of, forms))):
                raise KinesyncError(f"the keyword '{keyword}' has an empty form. Write it in words.")
            for form in forms:
                if (other := taken.setdefault(words_of(form), keyword)) != keyword:
                    raise KinesyncError(f"'{form}' stands for both '{other}' and '{keyword}'. Remove one.")
        self._own = taken
        self.offer([])

    def offer(self, choices: Sequence[str]) -> None:
        """Listen for these too, in place of the last. Each may be said without its article."""
        whole = {words: choice for choice in reversed(choices) if (words := words_of(choice))}
        short = [(words[1:], choice) for words, choice in whole.items() if words[0] in _ARTICLES]
        shared = [words for words, _ in short]
        unique = {words: choice for words, choice in short if words and shared.count(words) == 1}
        self._choices = unique | whole if self._english else whole
        self.forms: dict[Words, str] = (_english_forms() if self._english else {}) | self._own | self._choices
        """The keyword that each form stands for. A choice wins over a user's form, and that over ours."""
        own = [" ".join(form) for form in dict.fromkeys([*reversed(whole), *self._own])]
        self.examples = ["yes", "12", "no", *own, "nope", "7", "yep", "48"] if self._english else [*own, "7"]
        """A sample of the answers that are expected."""

    def choice_in(self, words: Words) -> str:
        """The offered choice that these words are, however they are spelt."""
        spellings = {" ".join(form): choice for form, choice in self._choices.items()}
        said = " ".join(words)[:_LONGEST_ANSWER]
        alike = difflib.get_close_matches(said, spellings, n=2, cutoff=_SPELT_ALIKE)
        # Only a letter may be missing. Another in its place makes another answer, as a digit does.
        if len(alike) == 1 and abs(len(alike[0]) - len(said)) == 1 and not re.search(r"\d", said + alike[0]):
            return spellings[alike[0]]
        return spellings.get(said, "")

    def find(self, text: str) -> str:
        """The keyword that the text opens with, as a clause of its own. None, if it goes on to doubt it."""
        if whole := self.forms.get(words_of(text)):
            return whole
        clauses = map(words_of, _CLAUSE_END.split(text[:_LONGEST_ANSWER]))
        found = [self._meant_by(words) for words in clauses if words in self.forms or _bare(words)]
        asks_back = len(found) > 1 and text.rstrip().endswith("?")
        return found[0] if len(set(found) - {""}) == 1 and not asks_back else ""

    def _meant_by(self, words: Words) -> str:
        bare = _bare(words)
        if keyword := self.forms.get(words) or self.forms.get(bare) or self.choice_in(bare):
            return keyword
        if len(set(bare)) != 1:
            return ""
        return self.forms.get(bare[:1], str(int(bare[0])) if len(bare) == 1 and bare[0].isdecimal() else "")


def _bare(words: Words) -> Words:
    found = _PADDED.fullmatch(" ".join(words))
    return tuple(found[1].split()) if found else words


def _english_forms() -> dict[Words, str]:
    answers = {words_of(form): answer for answer, forms in _ANSWERS.items() for form in forms.split(",")}
    numbers = {words_of(form): str(number) for number, form in enumerate(NUMBERS)}
    return answers | numbers | {("a", "hundred"): "100", ("hundred",): "100"}
