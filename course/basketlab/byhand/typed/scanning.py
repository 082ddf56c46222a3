"""Text to tokens. Knowing the table's items is what lets `fcam` and `Kidney Beans` both be read."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from basketlab.byhand.typed.lines import Span, Unreadable, plain
from basketlab.byhand.writing import in_words

MOST_DIGITS = 2
MOST_ITEMS_LISTED = 8  # in a message

_END = r"(?![^\W\d_])"
_WORDS = re.compile(
    r"(?P<empty>empty(?:\s?set|\s?tree)?|no (?:prefix|base|tree|path|pattern)s?"
    r"|none|null|nil|nothing|root|n/a|phi|varnothing|[φ∅ø⌀])"
    rf"{_END}|(?P<each>(?:each|all)\s+(?:with\s+)?(?:count\s+|support\s+)?[0-9]+)"
    rf"|(?P<stop>and){_END}(?!\s*[:=])"
    rf"|(?P<space>(?:item|times|count|sup|support){_END}|single path:?)",
    re.IGNORECASE,
)
_SIGNS = re.compile(
    r"(?P<count>[:=×]\s*[0-9]+(?![.]?[0-9]))|(?P<link>[-=–—]+>|[-–—−→➔➜⟶⇒↳─━]+)"
    r"|(?P<stop><br\s*/?>|[;&]|(?<=\s)/(?=\s))"
    r"|(?P<open>[(\[{<⟨〈‹])|(?P<close>[)\]}>⟩〉›])|(?P<comma>[,、])"
    r"|(?P<space>[\s'\"`‘’“”*_$\\.•◦▪✓✔|+/∪\u2500-\u257f])"
)
_BRACKETED_COUNT = re.compile(r"\s?\(\s*[0-9]+\s*\)")
_BARE_ARROW = re.compile(r">\s*[\w(]")
_BARE_COUNT = re.compile(r"x?[0-9]+(?![0-9]|\s*[:=]|\.[0-9])")
_RUN = re.compile(r"[^\W\d_]+|\d+")


class Token(NamedTuple):
    """Its kind is item, count, each, empty, open, close, comma, stop or link."""

    kind: str
    span: Span
    item: str = ""
    number: int = 0


class Scanner:
    """Reads the items of one table, in any letter case and by their usual short forms."""

    def __init__(self, items: Sequence[str]) -> None:
        self.items = items
        self.words = set(re.findall(r"\w+", " ".join(items).lower()))
        self.numeric = any(re.fullmatch(r"i?[0-9]+", word) for word in self.words)
        spellings = sorted(_spellings(items).items(), key=lambda pair: -len(pair[0]))
        self.meanings = [item for _, item in spellings]
        names = "|".join(f"({_name_pattern(name)})" for name, _ in spellings)
        self.name = re.compile(names or "(?!)", re.IGNORECASE)
        letters = {name: item for name, item in spellings if len(name) == 1}
        self.letters = letters if set(letters.values()) == set(items) else {}

    def scan(self, *spans: Span) -> list[Token]:
        """The tokens of a cell, which may run over several lines. Raises Unreadable."""
        return [token for span in spans for token in self.tokens(span)]

    def tokens(self, span: Span) -> Iterator[Token]:
        at, after_item = 0, False
        while at < len(span.text):
            length, found = self._next(span, at, after_item)
            yield from found
            at, after_item = at + length, bool(found) and found[-1].kind == "item"

    def _next(self, span: Span, at: int, after_item: bool) -> tuple[int, list[Token]]:
        """How many characters to move on by, and the tokens that they make."""
        text = span.text
        if after_item and (found := _BRACKETED_COUNT.match(text, at)):
            return found.end() - at, [_token("count", span.part(at, found.end()))]
        if text[at] == " ":
            return 1, []
        if _BARE_ARROW.match(text, at) and "<" not in text[:at]:
            return 1, [Token("link", span.part(at, at + 1))]
        name = self.name.match(text, at)
        other = _WORDS.match(text, at) or _SIGNS.match(text, at)
        if name and not (other and other.end() > name.end()):
            item = self.meanings[(name.lastindex or 1) - 1]
            return name.end() - at, [Token("item", span.part(at, name.end()), item)]
        if other:
            token = _token(str(other.lastgroup), span.part(at, other.end()))
            return other.end() - at, [] if token.kind == "space" else [token]
        return self._run(span.part(at))

    def _run(self, rest: Span) -> tuple[int, list[Token]]:
        """Items that are run together, or a count without its colon."""
        found = _RUN.match(rest.text)
        run = found.group() if found else ""
        if run and all(letter.lower() in self.letters for letter in run):
            return len(run), [
                Token("item", rest.part(at, at + 1), self.letters[letter.lower()])
                for at, letter in enumerate(run)
            ]
        if count := _BARE_COUNT.match(rest.text):
            return count.end(), [_token("count", rest.part(0, count.end()))]
        if rest.text[0] in ":=×":
            raise Unreadable(rest, f"a whole number must follow “{rest.text[0]}”")
        if not run:
            raise Unreadable(rest, f"{rest.text[0]!r} has no meaning here")
        few = len(self.items) <= MOST_ITEMS_LISTED
        items = in_words(self.items) if few else "in the baskets above"
        raise Unreadable(rest, f"“{run[:30]}” is not an item of this table. The items are {items}")


@lru_cache(maxsize=64)
def scanner_for(items: tuple[str, ...]) -> Scanner:
    return Scanner(items)


def _token(kind: str, span: Span) -> Token:
    if kind not in ("count", "each"):
        return Token(kind, span)
    digits = re.sub(r"[^0-9]", "", span.text)
    if len(digits) > MOST_DIGITS:
        raise Unreadable(span, "this count is larger than any table")
    return Token(kind, span, number=int(digits))


def _spellings(items: Sequence[str]) -> dict[str, str]:
    """Each way to write an item: its name, I2 for 2 and the reverse, or an initial of its own."""
    names = {plain(item).lower(): item for item in items}
    if all(re.fullmatch(r"i?[0-9]+", name) for name in names):
        short = {
            name[1:] if name.startswith("i") else f"i{name}": item for name, item in names.items()
        }
    else:
        short = {name[0]: item for name, item in names.items() if name[0].isalpha()}
    return short | names if len(short) == len(names) else names


def _name_pattern(name: str) -> str:
    """A name, however its words are joined, so long as it is not just the start of a longer run."""
    words = r"[ _-]*".join(map(re.escape, name.split()))
    return words + (r"(?!\d)" if name[-1].isdecimal() else _END if name[-1].isalpha() else "")
