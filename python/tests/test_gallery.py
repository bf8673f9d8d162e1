from pathlib import Path

import pytest

import thenar
from thenar import Gallery, Hand, Person

Hands = list[list[Path]]


def test_people_are_enrolled_recognised_and_removed(palms: Hands, veins: Hands) -> None:
    gallery = Gallery("people.db", "key", create=True)
    enrolled = gallery.enroll("Zoë", palm=palms[0][:2], vein=veins[0][0])
    assert enrolled == thenar.Enrollment(Person("Zoë", [Hand(palm=2, vein=1)], None), added=3)
    gallery.enroll("other", palm=palms[2][0])

    assert gallery.verify("Zoë", palm=palms[0][2], vein=veins[0][2])
    assert not gallery.verify("other", palm=palms[0][2])
    partial = gallery.identify(palm=palms[0][2], top=2)
    assert not partial
    assert [(each.id, each.missing) for each in partial.candidates] == [("Zoë", "vein"), ("other", None)]
    assert gallery.waive("Zoë", "vein").waived == "vein"
    assert gallery.identify(palm=palms[0][2]).match == "Zoë"

    gallery.remove("Zoë")
    assert [person.id for person in Gallery("people.db", "key").people()] == ["other"]
    with pytest.raises(thenar.UnknownIdError):
        gallery.verify("Zoë", palm=palms[0][2])
    with pytest.raises(thenar.InvalidArgumentError):
        gallery.identify(palm=palms[0][2], top=-1)


def test_each_rule_of_enrolment_has_its_way_round(palms: Hands) -> None:
    gallery = Gallery(create=True)
    gallery.enroll("a", palm=palms[0][0])
    for who, palm, reason in [("b", palms[0][1], "duplicate"), ("a", palms[1][0], "different_hand")]:
        with pytest.raises(thenar.Refused) as raised:
            gallery.enroll(who, palm=palm)
        assert raised.value.reason == reason
    gallery.enroll("b", palm=palms[0][1], allow_duplicate=True)
    assert [(each.id, each.other_id) for each in gallery.duplicates()] == [("a", "b")]
    assert len(gallery.enroll("a", palm=palms[1][0], other_hand=True).person.hands) == 2
    assert len(gallery.enroll("a", palm=palms[2][0], replace=True).person.hands) == 1


def test_a_manifest_is_enrolled_and_the_gallery_kept(manifest: Path) -> None:
    gallery = Gallery("people.db", "key", create=True)
    assert gallery.enroll_manifest(manifest) == thenar.BulkEnrollment(rows=24, people=2, added=48, refused=[])
    key_before = Path("key").read_bytes()
    gallery.rekey()
    assert Path("key").read_bytes() != key_before
    assert gallery.copy(Path("backup.db")) == gallery.check() == thenar.GalleryCheck(True, 2, [], [], 0)
    assert Gallery("backup.db", "key").people() == gallery.people()
    assert gallery.upgrade() == 0


def test_only_create_makes_anything_and_a_new_key_is_announced(
    monkeypatch: pytest.MonkeyPatch, caplog: pytest.LogCaptureFixture
) -> None:
    monkeypatch.setenv("THENAR_GALLERY", "named.db")
    monkeypatch.setenv("THENAR_KEY_FILE", "named.key")
    with pytest.raises(thenar.NoGalleryError, match=r"named\.db"):
        Gallery()
    assert not list(Path().iterdir())
    assert Gallery(create=True).key_file.name == "named.key"
    Gallery(create=True)
    assert caplog.text.count("Back it up") == 1
    with pytest.raises(thenar.InvalidKeyError):
        Gallery(key_file=Gallery("another.db", "another.key", create=True).key_file)


def test_upkeep_reports_its_progress(palms: Hands) -> None:
    gallery = Gallery("people.db", "key", create=True)
    gallery.enroll("one", palm=palms[0][0])
    reports = []
    for work in (gallery.check, gallery.rekey, gallery.upgrade):
        work(progress=lambda *report: reports.append(report))
    assert reports == [("checking", 1, 1), ("sealing", 1, 1), ("upgrading", 1, 1)]
