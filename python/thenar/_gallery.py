"""Enrolled people."""

import os
from collections.abc import Sequence
from pathlib import Path

from . import _core, _results
from ._errors import Refused
from ._given import Capture, by_kind, each_given, given, one_per_trait, templates
from ._runtime import DEFAULT_FMR, Kind, PathName, Progress, announce_if_new, named_key_file

Samples = Capture | Sequence[Capture]


class Gallery:
    """Enrolled people and their sealed templates, in a file or at a postgresql:// URL.

    The location and key default as the program's do, to $THENAR_GALLERY and $THENAR_KEY_FILE and then the XDG
    folders. With `create`, a missing gallery is made, and with it a missing key: back that up.

    Share one between threads, but open it again in each process. Every change is made whole or not at all,
    and is on the disk when its call returns. Captures are given as to `thenar.encode`.
    """

    def __init__(
        self, location: PathName | None = None, key_file: PathName | None = None, *, create: bool = False
    ) -> None:
        location = location or os.environ.get("THENAR_GALLERY")
        self._core = _core.Gallery(
            os.fsencode(location) if location else None, named_key_file(key_file), create
        )
        announce_if_new(self._core.key())

    @property
    def key_file(self) -> Path:
        """Without this file the gallery cannot be opened."""
        return self._core.key().file()

    def enroll(
        self,
        id: str,
        *,
        palm: Samples | None = None,
        vein: Samples | None = None,
        palm_crop: Samples | None = None,
        vein_crop: Samples | None = None,
        mirrored: bool = False,
        other_hand: bool = False,
        replace: bool = False,
        allow_duplicate: bool = False,
    ) -> _results.Enrollment:
        """Store one capture of a hand, or a list of them, for each trait given. Repeating it does no harm.

        Raises `Refused`, and stores nothing, if one is unusable, they do not match each other, the hand has
        another id (unless `allow_duplicate`), or the id has another hand (unless `other_hand` or `replace`).
        """
        captures = []
        for kind, samples in by_kind(palm, vein, palm_crop, vein_crop):
            several = isinstance(samples, list | tuple)
            captures += each_given(samples, kind, mirrored) if several else [given(samples, kind, mirrored)]
        enrolled = self._core.enroll(id, templates(captures), other_hand, replace, allow_duplicate)
        if isinstance(enrolled, _results.Refusal):
            raise Refused(enrolled.reason, enrolled.advice)
        return enrolled

    def enroll_manifest(
        self,
        manifest: PathName,
        *,
        pictures: Kind = "palm",
        allow_duplicate: bool = False,
        progress: Progress | None = None,
    ) -> _results.BulkEnrollment:
        """Enrol every hand of a labelled set, as `thenar.evaluate` takes. A rerun adds what is missing."""
        return self._core.enroll_manifest(manifest, pictures, allow_duplicate, progress)

    def verify(
        self,
        id: str,
        *,
        palm: Capture | None = None,
        vein: Capture | None = None,
        palm_crop: Capture | None = None,
        vein_crop: Capture | None = None,
        mirrored: bool = False,
        fmr: float = DEFAULT_FMR,
    ) -> _results.Comparison:
        """Tell whether this is a hand of that person. Raises `Refused` and `UnknownIdError`."""
        probe = templates(one_per_trait(palm, vein, palm_crop, vein_crop, mirrored=mirrored))
        return self._core.verify(id, probe, fmr)

    def identify(
        self,
        *,
        palm: Capture | None = None,
        vein: Capture | None = None,
        palm_crop: Capture | None = None,
        vein_crop: Capture | None = None,
        mirrored: bool = False,
        top: int = 1,
        fmr: float = DEFAULT_FMR,
    ) -> _results.Identification:
        """Tell whose hand this is, if anyone's, and list the `top` candidates. Raises `Refused`."""
        probe = templates(one_per_trait(palm, vein, palm_crop, vein_crop, mirrored=mirrored))
        return self._core.identify(probe, top, fmr)

    def people(self) -> list[_results.Person]:
        """List everyone, in the order of their ids."""
        return self._core.people()

    def remove(self, id: str) -> None:
        """Remove a person, and overwrite their templates."""
        self._core.remove(id)

    def waive(self, id: str, trait: _results.Trait | None) -> _results.Person:
        """Let someone enrolled with both traits pass without one. None asks for both again."""
        return self._core.waive(id, trait)

    def duplicates(self, *, progress: Progress | None = None) -> list[_results.Duplicate]:
        """Find the pairs of ids that share a hand, the most alike first."""
        return self._core.duplicates(progress)

    def check(self, *, progress: Progress | None = None) -> _results.GalleryCheck:
        """Unseal everything, and name what is damaged."""
        return self._core.check(progress)

    def copy(self, destination: PathName, *, progress: Progress | None = None) -> _results.GalleryCheck:
        """Back the gallery up, still sealed, to a new location, and check what was written."""
        return self._core.copy(os.fsencode(destination), progress)

    def rekey(self, *, progress: Progress | None = None) -> None:
        """Seal everything again under a new key. Back up the key file again afterwards."""
        self._core.rekey(progress)

    def upgrade(self, *, progress: Progress | None = None) -> int:
        """Store this release's codes for people enrolled by another, and count those people."""
        return self._core.upgrade(progress)
