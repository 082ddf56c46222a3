"""Running the statements that an answer needs, one at a time, so that one may fail alone."""

import linecache
import traceback
from collections.abc import Iterable
from types import CodeType
from typing import Any

from basketlab.answers.standins import Tripwire
from basketlab.judging.calling import Refused


def show_in_tracebacks(file_name: str, source: str) -> None:
    """Let a traceback quote the lines of a cell."""
    linecache.cache[file_name] = (len(source), None, source.split("\n"), file_name)


def run_statement(code: CodeType, binds: Iterable[str], namespace: dict[str, Any]) -> str:
    """Run it, and return the error if it fails. Whatever a refused one binds is refused too."""
    try:
        exec(code, namespace)
    except Refused as refusal:
        namespace.update(dict.fromkeys(binds, Tripwire(str(refusal))))
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        return traceback.format_exception_only(error)[-1].strip()[:200]
    return ""
