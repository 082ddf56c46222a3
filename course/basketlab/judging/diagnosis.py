"""Naming the cause of a failure, from results alone and only where they leave no doubt."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from basketlab.judging.plain import pack
from basketlab.judging.suite import Suite
from basketlab.judging.trial import Trial


class Cause(NamedTuple):
    name: str = ""
    advice: str = ""


CHANGED_ARGUMENT = Cause(
    "changes its argument",
    "The caller still needs that data as it was. Build a new list, set or dict for the result.",
)
KEPT_STATE = Cause(
    "keeps state between calls",
    "What it gives depends on the calls that came before. A list or dict that is made outside the "
    "function, or as a default argument, is made once and shared by every call.",
)
PRINTED = Cause(
    "prints instead of returning",
    "It prints something and returns None. Printing shows a value to you; only `return` hands it "
    "to the caller.",
)
NO_RETURN = Cause(
    "returns nothing",
    "A function gives None when it ends without a `return`, and so do methods such as `sort`, "
    "`append` and `update`. Follow this call by hand: which `return` does it reach?",
)
STRING_AS_ITEMSET = Cause(
    "uses a string as an itemset",
    'An item is not an itemset. "tea" is an item, frozenset({"tea"}) is the itemset that holds it, '
    'and frozenset("tea") is the letters t, e and a.',
)
WRONG_CONTAINER = Cause(
    "wrong container",
    "Later steps rely on the form of a result, so the values are judged only once it has the form "
    "that the statement asks for.",
)
ENDLESS = Cause(
    "endless loop",
    "This input needs only a moment. Look for a loop whose condition never changes, or for "
    "something that grows while a loop runs over it.",
)
TOO_LARGE = Cause(
    "far too large a result",
    "A small result is all that this needs. If yours was meant to be small, look for a loop or a "
    "generator that never ends.",
)
TOO_SLOW = Cause(
    "tries too many itemsets",
    "This input has many items and few frequent itemsets. The algorithm ends at once on it, but "
    "trying combinations of items never would. Do you extend only what has proved frequent?",
)

# Python's errors that have one usual cause, by a pattern in the error's line.
ERRORS = {
    "^RecursionError": Cause(
        "runaway recursion",
        "The calls never reach a case that ends them. Is each call's input smaller than the last?",
    ),
    "'str' and '(frozen)?set'|'(frozen)?set' and 'str'": STRING_AS_ITEMSET,
    "unhashable type: '(set|list)'": Cause(
        "unhashable key",
        "Only a value that cannot change may be a dict's key or a set's member. That is why an "
        "itemset is a frozenset.",
    ),
    r"^KeyError: \(": Cause(
        "tuple for an itemset",
        "That key is a tuple, as `combinations` gives. If the dict's keys are itemsets, look up "
        "`frozenset(...)` of it.",
    ),
    "changed size during iteration": Cause(
        "changes what it loops over",
        "A set or dict may not change while a loop runs over it. Put what you keep in a new one.",
    ),
    "values to unpack|cannot unpack": Cause(
        "unpacks the wrong thing",
        "The names on the left do not match what they are given. If this is a loop over a dict, "
        "that gives only its keys: `for key, value in table.items()` gives both.",
    ),
    "'(str|int)' object has no attribute '(item|count|children|parent|link)'": Cause(
        "item for a node",
        "This is an item, where a node was meant. A loop over `node.children` gives the items, "
        "and one over `node.children.values()` gives the nodes.",
    ),
    "can't set attribute": Cause(
        "changes a rule", "A `Rule` cannot change. Make a new one with the values that you want."
    ),
    "^NameError": Cause(
        "undefined name",
        "Check the spelling, and that you have run the cell which defines it. Each notebook starts "
        "empty: a function from another lesson must be pasted in. From lesson 4 on, "
        "`carry_over` can fetch it.",
    ),
    "^UnboundLocalError": Cause(
        "variable used before it is set",
        "A name that a function assigns to belongs to that function, and has no value until then. "
        "If it is also the name of a function that you call, give the variable another name.",
    ),
    "'(int|float|dict|list|set|frozenset|tuple)' object is not callable": Cause(
        "function replaced by a value",
        "A name that you call now holds a value, as after `support = support(...)`. Give that "
        "variable another name, and run the function's cell again.",
    ),
    "'NoneType' object": Cause(
        "uses None as a value",
        "Something here is None. A call that changes a thing in place gives None, so "
        "`x = x.sort()` or `tree = insert(tree, path)` loses it. So does a function with no "
        "`return`. In a tree, None also lies above the root and past the last link.",
    ),
    "'dict' object has no attribute 'add'": Cause(
        "dict for an empty set", "`{}` is an empty dict. An empty set is `set()`."
    ),
    "'frozenset' object has no attribute '(add|remove|discard|update|pop)'": Cause(
        "changes a frozenset",
        "A frozenset cannot change. `itemset | {item}` and `itemset - {item}` make new ones.",
    ),
}


def cause_of(suite: Suite, trials: Sequence[Trial], again: Trial | None, shown: Trial) -> Cause:
    """Why the trial that is `shown` failed. `again` is the first case, called once more."""
    if shown.outcome.changed_arguments:
        return CHANGED_ARGUMENT
    if len(suite.cases) > 1 and _keeps_state(trials, again):
        return KEPT_STATE
    matches = [
        Cause(mistake.name, mistake.message)
        for mistake in suite.mistakes
        if _matches(mistake.signatures, trials)
    ]
    return matches[0] if len(matches) == 1 else _slip(suite, shown)


def _keeps_state(trials: Sequence[Trial], again: Trial | None) -> bool:
    if again is not None and again.readable and again.signature != trials[0].signature:
        return True
    return all(trial.outcome.reused_result for trial in trials[1:]) and len(trials) > 1


def _matches(signatures: list[str | None], trials: Sequence[Trial]) -> bool:
    if any(signature is not None for signature in signatures[len(trials) :]):
        return False
    pairs = [(s, t) for s, t in zip(signatures, trials, strict=False) if s is not None]
    return any(s for s, _ in pairs) and all(s == trial.signature for s, trial in pairs)


def _slip(suite: Suite, shown: Trial) -> Cause:
    outcome = shown.outcome
    if suite.variables:
        return Cause()
    if outcome.kind == "stopped":
        if "too large" in outcome.text and not shown.case.large:
            return TOO_LARGE
        if not re.search("still running|memory|too large", outcome.text):
            return Cause()
        return TOO_SLOW if shown.case.large else ENDLESS
    if outcome.kind == "raised":
        error = outcome.text.rpartition("\n")[2]
        return next((ERRORS[sign] for sign in ERRORS if re.search(sign, error)), Cause())
    if outcome.kind != "returned":
        return Cause()
    if outcome.text == pack(None):
        return PRINTED if outcome.printed else NO_RETURN
    if not shown.readable:
        as_string = re.match(r"gives the string .* where an itemset", str(shown.got))
        return STRING_AS_ITEMSET if as_string else WRONG_CONTAINER
    return STRING_AS_ITEMSET if _spells_out(shown) else Cause()


def _spells_out(trial: Trial) -> bool:
    """Whether the result holds all the letters of a word of the input, as items of their own."""
    given, returned = (
        set(re.findall(r'(?<=[\[,])"(\w+)"', text))
        for text in (trial.case.arguments, trial.outcome.text)
    )
    return any(len(word) > 1 and set(word) <= returned - given for word in given)
