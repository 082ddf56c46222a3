"""The id that a student types, from which their own table is drawn."""

from basketlab.byhand.typed.lines import plain, text_of

ID_VARIABLE = "student_id"


def normal_id(typed: object) -> str:
    """An id without what nobody means by it: case, spaces, quotes and the cell's placeholder."""
    lines = (line.strip() for line in plain(text_of(typed)).splitlines())
    kept = (line for line in lines if not line.startswith(("# ", "raise NotImplemented")))
    return "".join("".join(kept).split()).casefold().strip("\"'“”‘’")
