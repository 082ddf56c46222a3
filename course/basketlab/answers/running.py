"""Running the statements that an answer needs, one at a time, so that one may fail alone."""

import linecache
from collections.abc import Iterable
from types import CodeType
from typing import Any

from basketlab.answers.standins import Tripwire
from basketlab.judging.calling import Refused, error_line


def show_in_tracebacks(file_name: str, source: str) -> None:
    """Let a traceback quote the lines of a cell."""
    linecache.cache[file_name] = (len(source), None, source.split("\n"), file_name)


def run_statement(code: CodeType, binds: Iterable[str], namespace: dict[str, Any]) -> str:
    """Run a statement, and return its error, if any.

    If it is refused, the names that it binds are refused in their turn when they are used.
    """
    try:
        exec(code, namespace)
    except Refused as refusal:
        namespace.update(dict.fromkeys(binds, Tripwire(str(refusal))))
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        return error_line(error)
    return ""
