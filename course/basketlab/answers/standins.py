"""Objects that take the place of what an answer may not use, or need not."""

from typing import Any, NoReturn

from basketlab.judging.calling import Refused


class RefusedImport(Refused, ImportError):
    """Also an ImportError, so that an answer with a fallback for a missing library uses it."""


class Tripwire:
    """Harmless to hold, and refused on use. So importing a library to try it costs nothing."""

    def __init__(self, reason: str) -> None:
        self._reason = reason

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise Refused(self._reason)

    __call__ = __iter__ = __len__ = __getitem__ = __contains__ = __mro_entries__ = _refuse


class Inert:
    """Does nothing. It stands for `draw` and `display`, which people leave in while debugging."""

    __all__: tuple[str, ...] = ()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_: object, **__: object) -> Any:
        return self
