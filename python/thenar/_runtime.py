"""What holds for the whole process, and the types that many calls share."""

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal, TypeAlias

from . import _core

DEFAULT_FMR: float = _core.DEFAULT_FMR
"""The false match rate accepted unless a call says otherwise: one in a million."""

Progress: TypeAlias = Callable[[str, int, int], object]
"""Called with (stage, done, total) on the caller's own thread, up to 20 times a second. Raise to stop."""

PathName: TypeAlias = str | os.PathLike[str]
Kind: TypeAlias = Literal["palm", "vein", "palm-crop", "vein-crop"]


def threshold_for(fmr: float) -> float:
    """Give the least score that matches at a false match rate above 0 and at most 0.1."""
    return _core.threshold_for(fmr)


def simd_target() -> str:
    """Name the vector instructions in use, such as "AVX2". Results never depend on them."""
    return _core.simd_target()


@contextmanager
def thread_limit(threads: int) -> Iterator[None]:
    """Within a `with` block, let each call in this process use at most so many threads, not all cores."""
    limit = [_core.ThreadLimit(threads)]
    try:
        yield
    finally:
        limit.clear()  # A traceback would keep a plain variable alive.


def named_key_file(file: PathName | None) -> PathName | None:
    return file or os.environ.get("THENAR_KEY_FILE") or None


def announce_if_new(key: _core.Key) -> None:
    if key.is_new():
        logging.getLogger("thenar").warning(
            "made the key %s. Back it up, apart from what it seals: without it that cannot be opened.",
            key.file(),
        )
