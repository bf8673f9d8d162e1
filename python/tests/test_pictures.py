"""However a picture is handed over, the library must see the pixels that it would read from a file."""

import io
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import PIL.Image
import pytest
from numpy.typing import NDArray

import thenar
from thenar import Image

Array = NDArray[Any]
PALM = thenar.synthetic_hand()
HEAT = thenar.synthetic_hand(view="thermal")
RGB = np.asarray(PIL.Image.open(io.BytesIO(PALM)))
CENTIKELVIN = np.asarray(PIL.Image.open(io.BytesIO(HEAT)))


def as_png(picture: PIL.Image.Image, **options: Any) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=0, **options)
    return file.getvalue()


def with_alpha(array: Array) -> Array:
    return np.dstack([array, np.full(array.shape[:2], 7, array.dtype)])


def test_paths_and_bytes_are_alike() -> None:
    odd_name = os.fsdecode(b"h\xe4nd.png")
    Path(odd_name).write_bytes(PALM)
    pictures: list[thenar.Picture] = [
        odd_name,
        Path(odd_name),
        bytearray(PALM),
        memoryview(PALM),
        Image(odd_name),
    ]
    assert {thenar.encode(palm=picture) for picture in pictures} == {thenar.encode(palm=PALM)}
    assert (Image(PALM).width, Image(PALM).height) == (800, 600)


@pytest.mark.parametrize(
    "make",
    [
        lambda: Image.from_array(RGB, channels="rgb"),
        lambda: Image.from_array(RGB[..., ::-1], channels="bgr"),
        lambda: Image.from_array(with_alpha(RGB), channels="rgba"),
        lambda: Image.from_array(with_alpha(RGB[..., ::-1]), channels="bgra"),
        lambda: Image.from_array(np.asfortranarray(RGB), channels="rgb"),
        lambda: Image.from_array(RGB[::-1].repeat(2, axis=1)[::-1, ::2], channels="rgb"),
        lambda: Image.from_array((RGB[..., ::-1] * np.uint16(257)).astype(">u2"), channels="bgr"),
        lambda: Image.from_array(RGB / 255, channels="rgb", values="0..1"),
        lambda: Image.from_array((RGB / 255).astype(np.float16), channels="rgb", values="0..1"),
    ],
)
def test_colour_arrays_give_the_template_of_the_file(make: Callable[[], Image]) -> None:
    assert thenar.encode(palm=make()) == thenar.encode(palm=PALM)


def test_grey_arrays_need_no_description() -> None:
    green = RGB[..., 1]
    expected = thenar.encode(palm=as_png(PIL.Image.fromarray(green)))
    assert thenar.encode(palm=green) == thenar.encode(palm=green[..., None]) == expected
    assert thenar.encode(vein=CENTIKELVIN.astype(">u2")) == thenar.encode(vein=HEAT)
    fractions = Image.from_array(green / 255, values="0..1")
    assert thenar.encode(palm=fractions) == thenar.encode(palm=green * np.uint16(257))


def test_degrees_are_the_same_as_centikelvin() -> None:
    celsius = CENTIKELVIN / 100 - 273.15
    image = Image.from_array(celsius, values="celsius")
    assert thenar.encode(vein=image) == thenar.encode(vein=HEAT)
    heat = thenar.inspect(vein=image).temperature
    assert heat is not None
    assert (heat.min, heat.mean, heat.max) == pytest.approx((celsius.min(), celsius.mean(), celsius.max()))


@pytest.mark.parametrize("mode", ["RGB", "L", "P", "RGBA", "LA"])
def test_a_pil_image_is_read_as_its_file_is(mode: str) -> None:
    picture = PIL.Image.fromarray(RGB).convert(mode)
    if mode.endswith("A"):
        picture.putalpha(200)
    assert thenar.encode(palm=picture) == thenar.encode(palm=as_png(picture))


def test_a_pil_image_keeps_its_depth_and_is_turned_upright() -> None:
    assert thenar.encode(vein=PIL.Image.open(io.BytesIO(HEAT))) == thenar.encode(vein=HEAT)
    words = np.asarray(PIL.Image.open(io.BytesIO(HEAT))).astype(">u2")
    pgm = b"P5 %d %d 65535\n" % words.shape[::-1] + words.tobytes()
    assert thenar.encode(vein=PIL.Image.open(io.BytesIO(pgm))) == thenar.encode(vein=HEAT)
    exif = PIL.Image.Exif()
    exif[0x0112] = 2  # Stored mirrored.
    stored = PIL.Image.open(io.BytesIO(as_png(PIL.Image.fromarray(RGB[:, ::-1]), exif=exif)))
    assert thenar.encode(palm=stored) == thenar.encode(palm=PALM)


def test_mirrored_undoes_a_flip() -> None:
    flipped = RGB[:, ::-1, 1]
    assert not thenar.compare(palm=(PALM, flipped))
    assert thenar.compare(palm=(PALM, thenar.encode(palm=flipped, mirrored=True)))


@pytest.mark.parametrize(
    ("array", "description", "words"),
    [
        (RGB, {}, "order of the channels"),
        (RGB, {"channels": "rgba"}, "height, width, 4"),
        (RGB, {"channels": "hsv"}, "one of rgb"),
        (RGB.transpose(2, 0, 1), {}, "shape"),
        (np.zeros(9, np.uint8), {}, "shape"),
        (np.zeros((0, 9), np.uint8), {}, "positive"),
        (np.zeros((9, 9)), {}, "what the floats mean"),
        (np.zeros((9, 9), np.int64), {}, "not int64"),
        (np.zeros((9, 9), np.uint8), {"values": "0..1"}, "floats"),
        (np.zeros((9, 9)), {"values": "kelvin"}, "kelvin"),
        (np.full((9, 9), 1e300), {"values": "0..1"}, "from 0 to 1"),
        (np.full((9, 9, 3), np.nan), {"values": "0..1", "channels": "rgb"}, "from 0 to 1"),
        (np.full((9, 9), 305.0), {"values": "celsius"}, "305"),
        (np.zeros((9, 9, 3)), {"values": "celsius", "channels": "rgb"}, "one channel"),
    ],
)
def test_an_unclear_array_is_an_error(array: Array, description: dict[str, Any], words: str) -> None:
    with pytest.raises(ValueError, match=words) as raised:
        Image.from_array(array, **description)
    assert isinstance(raised.value, thenar.Error)


def test_a_bad_file_is_named_in_a_specific_error() -> None:
    Path("short.png").write_bytes(PALM[:5000])
    with pytest.raises(thenar.InvalidImageError, match=r"short\.png"):
        thenar.compare(palm=("short.png", "missing.png"))
    missing = os.fsdecode(b"m\xefssing.png")
    with pytest.raises(thenar.UnreadableFileError, match=missing) as raised:
        thenar.encode(palm=missing)
    assert isinstance(raised.value, OSError)
    with pytest.raises(thenar.InvalidArgumentError, match="as bytes"):
        thenar.encode(palm=PALM.decode("latin-1"))
    with pytest.raises(TypeError, match="not int"):
        thenar.encode(palm=3)  # type: ignore[arg-type]
