"""The one visual language: paper and ink for light and dark pages, and a colour for each item."""

from zlib import crc32

from basketlab import datasets
from basketlab.structures import Item

# Each as (light, dark). A picture paints its own paper, so it reads well on any page.
TONES = {
    "paper": ("#ffffff", "#111111"),
    "ink": ("#22272e", "#e4e7eb"),
    "soft": ("#667080", "#9aa4b2"),
    "link": ("#98a2b0", "#6b7583"),
    "faint": ("#d5dae1", "#3b424c"),
    "wash": ("#f3f5f8", "#1e2227"),
    "lit": ("#1565d8", "#6cb0ff"),
    "glow": ("#e1edff", "#16304f"),
    "bad": ("#c8321e", "#ff8672"),
}

# All pale, so that near-black text stands out on each in either theme.
ITEM_COLOURS = (
    *("#9fd0f5", "#ffc48a", "#a8e0a5", "#f7b0cb", "#cdb9f5", "#f5e27f"),
    *("#8fe0d8", "#dcbfa6", "#cfe58a", "#b4bff7", "#ffab9e", "#cfd4da"),
)
ON_ITEM = "#15181d"

# For marks set straight on the page. Each can be read on a light one and on a dark one.
GREY, GREEN, BLUE, ORANGE, RED = "#8a93a0", "#2e9e5b", "#3d8bf2", "#e0701a", "#e0452e"


def tone(name: str) -> str:
    """A tone of the theme as an SVG colour. Any other colour is passed through."""
    return f"var(--{name})" if name in TONES else name


def _variables(shade: int) -> str:
    return "svg{" + ";".join(f"--{name}:{pair[shade]}" for name, pair in TONES.items()) + "}"


STYLE = (
    f"{_variables(0)}@media(prefers-color-scheme:dark){{{_variables(1)}}}"
    "svg{font-size:13px;text-anchor:middle;fill:none}"
    "text{font-family:Helvetica,Arial,sans-serif!important}"
)


def _lesson_places() -> dict[str, int]:
    """Within each data set of the lessons, the leading items all get different colours."""
    places: dict[str, int] = {}
    for data in vars(datasets).values():
        if isinstance(data, datasets.Dataset):
            items = dict.fromkeys([*data.order, *(item for row in data.rows for item in row)])
            places = {str(item): place for place, item in enumerate(items)} | places
    # The lessons also write the friends' cuisines as initials.
    return {name[0]: places[name] for row in datasets.friends.rows for name in row} | places


_PLACES = _lesson_places()


def colour_of(item: Item) -> str:
    """The item's colour, which depends on its name alone and so is the same in every picture."""
    name = str(item)
    # Numbers take the colours in turn, so that neighbours differ.
    by_name = int(name[-9:]) if name.isdecimal() else crc32(name.encode(errors="replace"))
    return ITEM_COLOURS[_PLACES.get(name, by_name) % len(ITEM_COLOURS)]
