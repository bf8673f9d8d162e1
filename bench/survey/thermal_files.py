"""One synthetic thermal picture in each kind of file, and the least work that reads each as °C."""

import io
import struct
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import numpy.typing as npt
import PIL.Image

Celsius = npt.NDArray[np.float32]

# A black body at T kelvin gives R1 / (R2 * (exp(B / T) - 1)) - OFFSET counts.
R1, R2, B, OFFSET = 15000.0, 0.012, 1400.0, -6000
SEGMENT = b"FLIR\0\1"


def from_centikelvin(words: npt.NDArray[np.uint16]) -> Celsius:
    return (words * np.float32(0.01) - np.float32(273.15)).astype(np.float32, copy=False)


def pixels_of(file: Path | io.BytesIO) -> npt.NDArray[np.uint16]:
    with PIL.Image.open(file) as picture:
        return np.asarray(picture)


def encoded(pixels: npt.NDArray[np.generic], form: str) -> bytes:
    stream = io.BytesIO()
    PIL.Image.fromarray(pixels).save(stream, form)
    return stream.getvalue()


def flir_jpeg(celsius: Celsius) -> bytes:
    """As most cameras write it: the counts are a PNG with the low byte first."""
    counts = (R1 / (R2 * np.expm1(B / (celsius + 273.15))) - OFFSET).round().astype(np.uint16)
    raw = struct.pack("<3H26x", 2, *counts.shape[::-1]) + encoded(counts.byteswap(), "PNG")
    camera = bytearray(struct.pack("<H782x", 2))
    # Emissivity and the transmissions of window and air are 1.
    for offset, value in {0x20: 1, 0x34: 1, 0x38: 1, 0x58: R1, 0x5C: B, 0x60: 1, 0x30C: R2}.items():
        struct.pack_into("<f", camera, offset, value)
    struct.pack_into("<i", camera, 0x308, OFFSET)
    header = struct.pack(">20s3I32x", b"FFF", 100, 64, 2)
    entries = struct.pack(">H10x2I12xH10x2I12x", 0x20, 128, len(camera), 1, 128 + len(camera), len(raw))
    container = header + entries + camera + raw
    parts = [container[start : start + 65000] for start in range(0, len(container), 65000)]
    segments = [
        struct.pack(">2H6s2B", 0xFFE1, len(part) + 10, SEGMENT, index, len(parts) - 1) + part
        for index, part in enumerate(parts)
    ]
    shown = np.interp(celsius, (celsius.min(), celsius.max()), (0, 255)).astype(np.uint8)
    visible = encoded(np.dstack([shown] * 3), "JPEG")
    return visible[:2] + b"".join(segments) + visible[2:]


def read_flir(file: Path) -> object:
    """Leaves the visible picture alone, and takes the constants as known."""
    with PIL.Image.open(file) as picture:
        container = b"".join(data[8:] for _, data in picture.applist if data.startswith(SEGMENT))  # type: ignore[attr-defined]
    counts = pixels_of(io.BytesIO(container[container.index(b"\x89PNG") :])).byteswap()
    return B / np.log1p(R1 / R2 / (counts.astype(np.float32) + OFFSET)) - 273.15


def written(folder: Path, heat: Path) -> Iterator[tuple[str, Path, Callable[[Path], object]]]:
    """Each row's name, file and floor. `heat` is a picture in centikelvin."""
    scene = PIL.Image.fromarray(from_centikelvin(pixels_of(heat)))

    def at(size: tuple[int, int]) -> tuple[Celsius, npt.NDArray[np.uint16]]:
        noise = np.random.default_rng(1).normal(0, 0.03, size[::-1])
        celsius = (np.asarray(scene.resize(size)) + noise).astype(np.float32)
        return celsius, (100 * (celsius + 273.15)).round().astype(np.uint16)

    def saved(name: str, content: bytes) -> tuple[str, Path]:
        (folder / name).write_bytes(content)
        return name, folder / name

    frame = saved("Lepton frame, 160x120", at((160, 120))[1].tobytes())
    yield *frame, lambda file: from_centikelvin(np.fromfile(file, np.uint16))
    for size in ((320, 240), (1280, 960)):
        celsius, words = at(size)
        sides = f"{size[0]}x{size[1]}"
        yield *saved(f"FLIR JPEG, {sides}", flir_jpeg(celsius)), read_flir
        for name, form in (("PNG", "PNG"), ("PGM", "PPM")):
            deep = saved(f"16-bit {name}, {sides}", encoded(words, form))
            yield *deep, lambda file: from_centikelvin(pixels_of(file))
        yield *saved(f"Float TIFF, {sides}", encoded(celsius, "TIFF")), pixels_of
        table = io.BytesIO()
        np.savetxt(table, celsius, "%.2f", ",")
        yield (
            *saved(f"Temperature table, {sides}", table.getvalue()),
            lambda file: np.loadtxt(file, delimiter=","),
        )
