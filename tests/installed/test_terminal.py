"""The terminal example, unchanged, on synthetic frames that recorded_camera.cpp plays to it."""

import io
from pathlib import Path

import numpy as np
import PIL.Image
import pytest
from shell import run

import thenar

STRIDE = 800 * 2 + 64


@pytest.fixture(scope="module")
def driver(tmp_path_factory: pytest.TempPathFactory) -> str:
    library = tmp_path_factory.mktemp("driver") / "recorded_camera.so"
    run(
        "c++",
        "-std=c++20",
        "-shared",
        "-fPIC",
        Path(__file__).with_name("recorded_camera.cpp"),
        "-o",
        library,
    )
    return str(library)


def palm(hand: int | None, capture: int = 0) -> PIL.Image.Image:
    if hand is None:
        return PIL.Image.new("RGB", (800, 600), "gray")
    return PIL.Image.open(io.BytesIO(thenar.synthetic_hand(hand, capture)))


def mjpeg(picture: PIL.Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=90)
    return file.getvalue()


def yuyv(picture: PIL.Image.Image) -> bytes:
    y, u, v = np.moveaxis(np.asarray(picture.convert("YCbCr"), float), 2, 0)
    rows = np.zeros((600, STRIDE), np.uint8)
    rows[:, 0:1600:2] = 16 + y * 219 / 255
    rows[:, 1:1600:4], rows[:, 3:1600:4] = (16 + chroma[:, ::2] * 224 / 255 for chroma in (u, v))
    return rows.tobytes()


def lepton(hand: int, capture: int = 0) -> bytes:
    drawn = thenar.synthetic_hand(hand, capture, view="thermal", size=(160, 120))
    return np.asarray(PIL.Image.open(io.BytesIO(drawn))).astype("<u2").tobytes()


def camera(name: str, layout: str, frames: list[bytes], waiting: int = 0) -> str:
    Path(name).touch()
    script = [layout]
    for number, frame in enumerate(frames):
        Path(f"{name}-{number}").write_bytes(frame)
        script.append(f"{'*' * (number < waiting)}{name}-{number}")
    Path(f"{name}.script").write_text(" ".join(script))
    return name


def test_it_enrols_and_then_decides_once_for_each_hand(examples: Path, driver: str) -> None:
    terminal = examples / "terminal"
    usb = camera("usb", f"YUYV 800 600 {STRIDE}", [yuyv(palm(None)), yuyv(palm(0))])
    heat = camera("heat", "Y16_ 160 120 320", [lepton(0)])
    said = run(terminal, "--enroll", "ann", "gallery.db", "key", usb, heat, LD_PRELOAD=driver).splitlines()
    refusal = thenar.inspect(palm=palm(None)).refusal
    assert refusal
    assert said == [refusal.advice, "enrolled ann"]

    # First a frame from before anyone asked and one cut short. Then a stranger; ann, who lingers; and her
    # palm with the stranger's veins.
    ann, stranger, nobody = mjpeg(palm(0, 1)), mjpeg(palm(2)), mjpeg(palm(None))
    usb = camera(
        "usb", "MJPG 800 600 0", [ann, ann[:9000], stranger, nobody, ann, ann, nobody, ann], waiting=1
    )
    heat = camera("heat", "Y16_ 160 120 320", [lepton(2), lepton(0, 1), lepton(2)])
    said = run(terminal, "gallery.db", "key", usb, heat, LD_PRELOAD=driver, status=2).splitlines()
    assert said[0].startswith("usb: skipped a frame")
    assert said[1:] == ["not recognised", "open for ann", "not recognised", "terminal: usb: No such device"]


def test_a_thermal_camera_that_gives_only_colours_is_named(examples: Path, driver: str) -> None:
    cameras = camera("usb", "MJPG 800 600 0", []), camera("heat", "UYVY 160 120 320", [])
    said = run(examples / "terminal", "gallery.db", "key", *cameras, LD_PRELOAD=driver, status=2)
    assert "heat has no pixel format" in said
