"""These tests use Thenar as installed, from outside the checkout. scripts/check_packages.sh runs them."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

import pytest
from shell import ROOT, run


@pytest.fixture(scope="session", autouse=True)
def prefix(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Path]:
    """It is moved after installing, as a packager would move it."""
    folder = tmp_path_factory.mktemp("installed")
    run("cmake", "--install", ROOT / "build", "--prefix", folder / "staged")
    moved = (folder / "staged").rename(folder / "prefix")
    libraries = next(moved.rglob("libthenar.so")).parent
    with pytest.MonkeyPatch.context() as environment:
        environment.setenv("PATH", str(moved / "bin"), prepend=os.pathsep)
        environment.setenv("CMAKE_PREFIX_PATH", str(moved))
        environment.setenv("PKG_CONFIG_LIBDIR", str(libraries / "pkgconfig"))
        environment.setenv("LD_LIBRARY_PATH", str(libraries), prepend=os.pathsep)
        yield moved


@pytest.fixture(autouse=True)
def new_user(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    for name in [name for name in os.environ if name.startswith(("THENAR_", "XDG_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def examples(tmp_path_factory: pytest.TempPathFactory, prefix: Path) -> Path:
    """The folder of their programs."""
    project = tmp_path_factory.mktemp("examples")
    shutil.copytree(prefix / "share/doc/thenar/examples", project, dirs_exist_ok=True)
    run("cmake", "-G", "Ninja", "-S", project, "-B", project / "build", CXXFLAGS="-Wall -Wextra -Werror")
    run("cmake", "--build", project / "build")
    return project / "build"
