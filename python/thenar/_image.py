"""Paths, bytes, PIL images and arrays as the library's pictures."""

from __future__ import annotations

import io
import os
import sys
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._errors import InvalidArgumentError, InvalidImageError
from ._runtime import PathName

if TYPE_CHECKING:
    import PIL.Image

Channels: TypeAlias = Literal["rgb", "bgr", "rgba", "bgra"]
Values: TypeAlias = Literal["0..1", "celsius"]


class Image:
    """A decoded picture. It keeps no reference to what it was made from.

    Calls take paths, bytes, PIL images and grey arrays of integers as they are. Other arrays need
    `Image.from_array`, since an array does not say what its channels or its floats mean.
    """

    def __init__(self, picture: Picture) -> None:
        source = source_of(picture)
        if isinstance(source, bytes):
            source = _core.Image.decode(source)
        self._core: _core.Image = source if isinstance(source, _core.Image) else _core.Image.read(source)

    @classmethod
    def from_array(
        cls, array: ArrayLike, *, channels: Channels | None = None, values: Values | None = None
    ) -> Image:
        """Copy an array of (height, width) or (height, width, channels), at any strides.

        `channels` is needed for colour: "bgr" for OpenCV's arrays, "rgb" for most others. Alpha is ignored.
        `values` is needed for floats: "0..1" for levels from black to white, or "celsius".
        Without it, uint8 and uint16 are read as a file of that depth is, so uint16 may be centikelvin.
        """
        image = cls.__new__(cls)
        image._core = _from_array(np.asarray(array), channels, values)
        return image

    @property
    def width(self) -> int:
        """In pixels, the way up that a viewer shows it."""
        return self._core.width()

    @property
    def height(self) -> int:
        """In pixels, the way up that a viewer shows it."""
        return self._core.height()

    def __repr__(self) -> str:
        return f"<thenar.Image {self.width}x{self.height}>"


Picture: TypeAlias = Union[PathName, bytes, bytearray, memoryview, Image, "PIL.Image.Image", NDArray[Any]]
"""A file's path, a file's bytes, an `Image`, a PIL image, or a grey array of uint8 or uint16."""


def source_of(picture: object) -> str | bytes | _core.Image:
    """Files stay unread, so that the library can read many at once."""
    if isinstance(picture, Image):
        return picture._core
    if isinstance(picture, str | os.PathLike):
        if "\0" in (path := os.fsdecode(picture)):
            raise InvalidArgumentError("a path cannot hold a null character; give a file's content as bytes")
        return path
    if isinstance(picture, bytes | bytearray | memoryview):
        return bytes(picture)
    if isinstance(picture, np.ndarray):
        return _from_array(picture, None, None)
    # Whoever has a PIL image has imported PIL, which is not needed otherwise.
    if (pil := sys.modules.get("PIL.Image")) and isinstance(picture, pil.Image):
        return _from_pil(picture)
    raise TypeError(
        f"a picture is a path, bytes, an Image, a PIL image or an array, not {type(picture).__name__}"
    )


def _from_pil(picture: PIL.Image.Image) -> bytes | _core.Image:
    from PIL import ImageOps

    upright = ImageOps.exif_transpose(picture)
    if upright.mode in ("F", "I") or upright.mode.startswith("I;16"):
        levels = np.asarray(upright)
        # PIL widens a 16-bit PGM to 32 bits, and its older releases do the same to a PNG.
        if upright.mode == "I" and ((levels >= 0) & (levels <= 65535)).all():
            levels = levels.astype(np.uint16)
        return _from_array(levels, None, None)
    if upright.mode in ("L", "RGB") and "transparency" not in upright.info:
        return _from_array(np.asarray(upright), "rgb" if upright.mode == "RGB" else None, None)
    # As a file, so that the library's rules for transparency and grey palettes apply.
    file = io.BytesIO()
    upright.convert("RGBA").save(file, "PNG", compress_level=0)
    return file.getvalue()


def _from_array(array: NDArray[Any], channels: Channels | None, values: Values | None) -> _core.Image:
    if array.ndim == 3 and array.shape[2] == 1:
        array = array[..., 0]
    _check_shape(array.shape, channels)
    _check_type(array.dtype, values)
    pixels, layout = _grey(array, values) if channels is None else _colour(array, channels, values)
    pixels = np.ascontiguousarray(pixels, pixels.dtype.newbyteorder("="))
    return _core.Image.from_pixels(pixels, layout, pixels.shape[1], pixels.shape[0])


def _check_shape(shape: tuple[int, ...], channels: Channels | None) -> None:
    if channels not in (None, "rgb", "bgr", "rgba", "bgra"):
        raise InvalidArgumentError(f"channels must be one of rgb, bgr, rgba, bgra, not {channels!r}")
    if channels is None and shape[2:] in ((3,), (4,)):
        alpha = "a" * (shape[2] - 3)
        raise InvalidArgumentError(
            f'give the order of the channels: thenar.Image.from_array(array, channels="rgb{alpha}"), '
            f'or "bgr{alpha}" if it comes from OpenCV'
        )
    if len(shape) < 2 or shape[2:] != (() if channels is None else (len(channels),)):
        wanted = "height, width" if channels is None else f"height, width, {len(channels)}"
        raise InvalidArgumentError(f"the array's shape must be ({wanted}), not {shape}")


def _check_type(dtype: np.dtype[Any], values: Values | None) -> None:
    if values not in (None, "0..1", "celsius"):
        raise InvalidArgumentError(f'values must be "0..1" or "celsius", not {values!r}')
    if values is None and dtype.kind == "f":
        raise InvalidArgumentError(
            'say what the floats mean: thenar.Image.from_array(array, values="0..1"), or "celsius"'
        )
    if values is None and (dtype.kind != "u" or dtype.itemsize > 2):
        raise InvalidArgumentError(f"the array must be uint8, uint16 or float, not {dtype}")
    if values is not None and dtype.kind not in ("f" if values == "0..1" else "fiu"):
        raise InvalidArgumentError(f'values="{values}" needs an array of floats, not {dtype}')


def _grey(array: NDArray[Any], values: Values | None) -> tuple[NDArray[Any], str]:
    if values is None:
        return array, "grey" if array.itemsize == 1 else "grey16"
    with np.errstate(over="ignore"):  # The library judges what becomes infinite.
        return array.astype(np.float32, copy=False), "celsius" if values == "celsius" else "grey_float"


def _colour(array: NDArray[Any], channels: Channels, values: Values | None) -> tuple[NDArray[Any], str]:
    if values == "celsius":
        raise InvalidArgumentError("temperatures have one channel")
    if array.itemsize == 1 and channels != "bgra":
        return array, channels
    rgb = array[..., 2::-1] if channels.startswith("b") else array[..., :3]
    if values is None:
        return rgb, "rgb" if array.itemsize == 1 else "rgb16"
    if not ((rgb >= 0) & (rgb <= 1)).all():
        raise InvalidImageError(f"levels must lie from 0 to 1, but run from {rgb.min():g} to {rgb.max():g}")
    return np.rint(rgb.astype(np.float32, copy=False) * 65535).astype(np.uint16), "rgb16"
