"""Start-up, and inspecting and comparing each format at each size."""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import PIL.Image
import thermal_files
from interfaces import Service, heading, native, program, row, serving

import thenar

FORMATS: dict[str, tuple[str, dict[str, Any]]] = {
    "JPEG": ("jpg", {"quality": 90}),
    "Progressive JPEG": ("jpg", {"quality": 90, "progressive": True}),
    "PNG": ("png", {"compress_level": 1}),
    "TIFF, LZW": ("tif", {"compression": "tiff_lzw"}),
    "WebP": ("webp", {"quality": 90, "method": 0}),
    "BMP": ("bmp", {}),
    "PPM": ("ppm", {}),
}
MOST_UPLOAD = 32 << 20


def decode(*files: Path) -> None:
    for file in files:
        with PIL.Image.open(file) as picture:
            picture.load()


def grainy(file: Path, size: tuple[int, int]) -> PIL.Image.Image:
    """Enlarged without a sensor's noise, a picture would compress as no photograph does."""
    with PIL.Image.open(file) as picture:
        pixels = np.asarray(picture.resize(size, PIL.Image.Resampling.BILINEAR))
    noise = np.random.default_rng(1).integers(0, 5, (size[1], size[0], 1), np.uint8)
    return PIL.Image.fromarray(np.minimum(pixels, 250) + noise)


def inspect_row(name: str, file: Path, service: Service, trait: str, floor: Callable[[Path], object]) -> None:
    row(
        name,
        lambda: floor(file),
        lambda: native(f"inspect-{trait}", file),
        lambda: thenar.inspect(palm=file) if trait == "palm" else thenar.inspect(vein=file),
        (lambda: service.post("/v1/inspect", file, field=trait))
        if file.stat().st_size < MOST_UPLOAD
        else None,
        lambda: program("inspect", f"--{trait}", file),
    )


def compare_row(name: str, file: Path, service: Service) -> None:
    row(
        name,
        lambda: decode(file, file),
        lambda: native("compare", file, file),
        lambda: thenar.compare(palm=(file, file)),
        lambda: service.post("/v1/compare", file, file),
        lambda: program("compare", "--palm", file, file),
    )


def survey(folder: Path) -> None:
    def run(*words: str) -> None:
        subprocess.run(words, check=True)

    heading("Start-up")
    row("Over `true`", lambda: run("true"), None, None, None, lambda: program("--version"))
    row(
        "Over `import numpy`",
        lambda: run(sys.executable, "-c", "import numpy"),
        None,
        lambda: run(sys.executable, "-c", "import thenar"),
        None,
        None,
    )

    thenar.synth(folder / "hand", hands=1, captures=1, seed=77)
    palm, heat = (next((folder / "hand").glob(f"*-{trait}.*")) for trait in ("palm", "vein"))
    heading("Inspect")
    with serving(folder / "pictures.db", folder / "key") as service:
        for size in ((320, 240), (2048, 1536), (8000, 6000)):
            for name, (ending, settings) in FORMATS.items():
                file = folder / f"{name} {size[0]}.{ending}"
                if not file.exists():
                    grainy(palm, size).save(file, **settings)
                inspect_row(f"{name}, {size[0]}x{size[1]}", file, service, "palm", decode)
            compare_row(f"Compare two JPEGs, {size[0]}x{size[1]}", folder / f"JPEG {size[0]}.jpg", service)
        for name, file, floor in thermal_files.written(folder, heat):
            inspect_row(name, file, service, "vein", floor)
