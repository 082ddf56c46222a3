"""What stands beside the work and is no part of it: the numbers of a list, and remarks."""

import re

from basketlab.byhand.typed.lines import Span, Unreadable
from basketlab.byhand.typed.scanning import Scanner

# The ways to say that an item was left out.
DROPPED = (
    r"(?:\b(?:drop|remov|prun|discard|eliminat|exclud|ignor|omit|delet)(?:e|ed|ped|ted)?\b"
    r"|\b(?:infrequent|not frequent|left out|too (?:low|rare|few)|below(?: \d+)?)\b"
    r"|<\s*(?:min|\d*\s*(?=[,)\]]|$))|[✗✘❌])"
)
_NUMBER = re.compile(r"[\s|(]*(\d+)(?:(?P<mark>[.)])\s*(?![\s|])|[.):]?(?:\s*[|–-]\s*|\s+))")
_BRACKET = re.compile(r"[(\[](?:[^()\[\]]|\(\d+\))*[)\]](?!\s*[:=]\s*\d)")
_COUNT = re.compile(r"([:=(]|count|support)\s*\d", re.I)
_TELLING = re.compile(r"\bT\d+\b|\d ?%|\b[Tt]ie[sd]?\b")  # a basket, a support or a tie


def without_numbering(lines: list[Span], scanner: Scanner) -> list[Span]:
    """The lines without `1.`, `1)` or a column of numbers.

    A number that is bare, or may be an item, numbers its line only in a run of 1, 2, 3.
    """
    found = {
        line: number
        for line in lines
        if (number := _NUMBER.match(line.text)) and _starts_an_entry(line, number, scanner)
    }
    numbers = [number[1] for number in found.values()]
    if len(numbers) < 2 or numbers != [str(n + 1) for n in range(len(numbers))]:
        found = {line: n for line, n in found.items() if n["mark"] and not scanner.numeric}
    return [line.blanked(*_extent(found[line])) if line in found else line for line in lines]


def _starts_an_entry(line: Span, number: re.Match[str], scanner: Scanner) -> bool:
    """Whether an entry follows, and not just the count or base of an item that is a number."""
    if number["mark"] or not scanner.numeric:
        return True
    item = scanner.name.match(line.text, number.end())
    return bool(item and re.match(r"\s*[|\t].*\d|[\s:]+\d+\W*$", line.text[item.end() :]))


def _extent(number: re.Match[str]) -> tuple[int, int]:
    """A frame's first bar stays, and the bar after the number goes with it."""
    return number[0].find("|", 0, number.start(1)) + 1, number.end()


def without_remarks(span: Span, scanner: Scanner) -> Span:
    """The text without brackets of prose, such as `(single path)` or `(s:1 dropped)`."""
    for found in _BRACKET.finditer(span.text):
        if _is_remark(found[0], span.text[: found.start()], scanner):
            span = span.blanked(*found.span())
    return span


def _is_remark(text: str, before: str, scanner: Scanner) -> bool:
    """A mistyped entry, such as `(Mlik, Eggs:2)`, is no remark, and stays to be pointed at."""
    if any(found[0].lower() not in scanner.words for found in re.finditer(DROPPED, text, re.I)):
        # A bare `(dropped)` after a count takes back that entry, so it cannot just be skipped.
        named = {*re.findall(r"\w+", re.sub(DROPPED, "", text.lower()))}
        bare = re.match(rf".\s*{DROPPED}", text, re.I) and re.search(r"\d[\s|)]*$", before)
        return not bare or bool(named & {*scanner.words, "items", "ones"})
    if _COUNT.search(text, 1):
        return False
    if any(found[0].lower() not in scanner.words for found in _TELLING.finditer(text)):
        return True
    kinds = [_kind_of(word, scanner) for word in re.findall(r"\w+", text)]
    return kinds.count("prose") > ("work" in kinds)  # one odd word among items is a typing slip


def _kind_of(word: str, scanner: Scanner) -> str:
    try:
        kinds = {token.kind for token in scanner.scan(Span(0, word, 0, word))}
    except Unreadable:
        is_word = len(word) > 1 and word.isalpha() and word.lower() not in scanner.words
        return "prose" if is_word else "work"
    return "work" if kinds & {"item", "count"} else "filler"


def cell_without_remarks(cell: Span, scanner: Scanner) -> Span:
    """A remark that is the whole cell makes it an empty one only if it plainly says so."""
    rest = without_remarks(cell, scanner)
    says_empty = re.search(rf"{DROPPED}|\b(no|none|nothing|empty)\b", cell.text, re.I)
    if not rest.text.strip() and not (says_empty and len(_COUNT.findall(cell.text)) < 2):
        raise Unreadable(cell, "this cell holds only a remark. Put the answer, or -, before it")
    return rest
