"""Running programs as a user would."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]


def run(*command: object, status: int = 0, **variables: str) -> str:
    """Give all that the command prints, having checked its exit status."""
    done = subprocess.run(
        [str(word) for word in command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        env=os.environ | variables,
        timeout=300,
    )
    assert done.returncode == status, f"{command}\n{done.stdout}"
    return done.stdout


def compile_with_pkg_config(source: Path, program: Path) -> None:
    flags = run("pkg-config", "--cflags", "--libs", "thenar").split()
    run("c++", "-std=c++20", "-Wall", "-Wextra", "-Werror", source, *flags, "-o", program)
