from collections.abc import Sequence
from os import PathLike
from typing import Any, Literal, Protocol, Self, TypeAlias, final

from typing_extensions import Buffer

__all__ = ["Event", "Recognizer", "Recorder", "run", "teach", "to_link"]

class _HasArray(Protocol):
    """NumPy's stubs declare its buffer only from Python 3.12."""
    def __array__(self) -> Any: ...

_Array: TypeAlias = Buffer | _HasArray
_Model: TypeAlias = str | PathLike[str] | bytes
_Region: TypeAlias = tuple[float, float, float, float]

@final
class Event:
    @property
    def type(self) -> Literal["action", "repetition", "actionend"]: ...
    @property
    def label(self) -> str: ...
    @property
    def at(self) -> float: ...
    @property
    def score(self) -> float | None: ...
    @property
    def start(self) -> float | None: ...
    @property
    def end(self) -> float | None: ...
    @property
    def count(self) -> int | None: ...
    @property
    def person(self) -> int | None: ...
    @property
    def box(self) -> _Region | None: ...

@final
class Recognizer:
    def __new__(
        cls,
        model: _Model | None = None,
        *,
        sensitivity: float = 0.5,
        allow: Sequence[str] | None = None,
        region: _Region | None = None,
        view: str | None = None,
        people: int = 1,
    ) -> Self: ...
    def push(self, array: _Array, seconds: float) -> list[Event]: ...
    def flush(self) -> list[Event]: ...
    @property
    def actions(self) -> list[str]: ...
    @property
    def scores(self) -> dict[str, float]: ...

@final
class Recorder:
    def __new__(cls, *, region: _Region | None = None) -> Self: ...
    def push(self, array: _Array, seconds: float) -> None: ...
    def take(self, start: float | None = None, end: float | None = None) -> bytes: ...

def teach(
    examples: Sequence[tuple[str, bytes]],
    model: _Model | None = None,
    *,
    keep_actions: bool = False,
) -> bytes: ...
def to_link(model: _Model, page: str) -> str: ...
def run(words: Sequence[str]) -> int: ...
