from pathlib import Path

import pytest

import thenar


@pytest.fixture(autouse=True)
def scratch_home(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """Keep every test away from the user's own gallery and key."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.delenv("THENAR_GALLERY", raising=False)
    monkeypatch.delenv("THENAR_KEY_FILE", raising=False)


@pytest.fixture(scope="session")
def manifest(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """Four hands of two people, six captures of each."""
    return thenar.synth(tmp_path_factory.mktemp("hands"), hands=4, captures=6, seed=1)


@pytest.fixture(scope="session")
def palms(manifest: Path) -> list[list[Path]]:
    """By hand, then by capture."""
    return by_hand(manifest, "*-palm.jpg")


@pytest.fixture(scope="session")
def veins(manifest: Path) -> list[list[Path]]:
    return by_hand(manifest, "*-vein.png")


@pytest.fixture(scope="session")
def template(palms: list[list[Path]]) -> thenar.Template:
    return thenar.encode(palm=palms[0][0])


def by_hand(manifest: Path, pattern: str) -> list[list[Path]]:
    files = sorted(manifest.parent.glob(pattern))
    return [files[first : first + 6] for first in range(0, 24, 6)]
