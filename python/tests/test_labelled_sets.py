import csv
import dataclasses
import pickle
from pathlib import Path

import numpy as np
import pytest

import thenar

Hands = list[list[Path]]


def test_an_evaluation_counts_its_pairs_and_writes_its_files(manifest: Path) -> None:
    result = thenar.evaluate(manifest, by="session", scores="scores.csv", report="report.html", plots="plots")
    # Each of 4 hands has 15 pairs, of the 276 that 24 rows have.
    assert (result.rows, result.refused, result.people, result.genuine_pairs) == (24, 0, 2, 60)
    with Path("scores.csv").open() as file:
        assert len(list(csv.DictReader(file))) == 276 == result.genuine_pairs + result.impostor_pairs
    assert result.eer is not None
    assert result.eer == result.eer.low == 0 < result.eer.high
    assert result.eer.describe() in str(result)
    assert result.rank[1] == 1.0
    assert list(result.fnmr_at_fmr) == [1e-3, 1e-4, 1e-5, 1e-6]
    assert [group.value for group in result.groups] == ["1", "2"]
    assert Path("report.html").exists()
    assert list(Path("plots").glob("*.svg"))
    assert pickle.loads(pickle.dumps(result)).eer.high == dataclasses.asdict(result)["eer"].high

    (other,) = thenar.evaluate(manifest, against="scores.csv").against
    assert other.same_pairs
    assert other.eer_difference == 0.0


def test_regions_are_crops_that_can_be_evaluated(manifest: Path) -> None:
    crops = thenar.regions(manifest, "crops")
    result = thenar.evaluate(crops.manifest, protocol="cross-session", enroll=2, fmr=1e-3)
    assert (crops.rows, result.first_session, result.threshold, result.genuine_pairs) == (24, "1", 3, 12)
    with crops.manifest.open() as file:
        files = [Path("crops", row["palm_crop"]) for row in csv.DictReader(file)]
    assert thenar.compare(palm_crop=files[:2])


def test_a_refused_row_is_listed_and_a_fault_is_raised(palms: Hands) -> None:
    Path("blank.pgm").write_bytes(b"P5 320 240 255 " + bytes(320 * 240))
    Path("set.csv").write_text(f"hand,palm\na,{palms[0][0]}\na,{palms[0][1]}\nb,{palms[2][0]}\nb,blank.pgm\n")
    result = thenar.evaluate("set.csv")
    (row,) = result.refusals
    assert (row.line, row.file.name, result.refused_by_reason) == (5, "blank.pgm", {row.reason: 1})
    assert [row.id for row in thenar.Gallery(create=True).enroll_manifest("set.csv").refused] == ["b"]
    with pytest.raises(thenar.InvalidArgumentError, match="all-pairs, cross-session"):
        thenar.evaluate("set.csv", protocol="all_pairs")  # type: ignore[arg-type]
    Path("set.csv").write_text("name,palm\n")
    with pytest.raises(thenar.InvalidManifestError, match="hand"):
        thenar.evaluate("set.csv")


@pytest.mark.parametrize("name", ["wavelet-svm", "thermal-stack"])
def test_a_paper_is_trained_saved_and_used(name: str, manifest: Path, palms: Hands, veins: Hands) -> None:
    method = thenar.Method(name, cost=10, gamma=0.01, folds=2)  # type: ignore[arg-type]
    trained = thenar.train(manifest, method).model
    trained.save("hands.model")
    model = thenar.Model.load("hands.model")
    assert (model.method, len(model.ids), model.measured) == (name, 4, trained.measured)
    own, other = (model.verify(model.ids[0], palm=palms[hand][0], vein=veins[hand][0]) for hand in (0, 2))
    assert own.raw_score > other.raw_score
    assert not other
    with pytest.raises(thenar.Refused, match=r"^vein: "):
        model.verify(model.ids[0], palm=palms[0][0], vein=np.zeros((240, 320), np.uint8))

    result = thenar.evaluate(manifest, method=method)
    assert isinstance(result, thenar.MethodEvaluation)
    assert result.at_threshold.fnmr == pytest.approx(model.measured.frr)


@pytest.mark.parametrize(
    "parameter",
    [each.name for each in dataclasses.fields(thenar.Method) if each.name not in ("seed", "as_printed")],
)
def test_each_parameter_reaches_the_library(parameter: str, veins: Hands) -> None:
    with pytest.raises(thenar.InvalidArgumentError, match="must be"):
        thenar.Method(**{parameter: -7}).inspect(vein=veins[0][0])  # type: ignore[arg-type]


def test_a_method_inspects_what_it_uses(palms: Hands, veins: Hands) -> None:
    seen = thenar.Method("thermal-stack").inspect(palm=palms[0][0], vein=veins[0][0])
    assert [(trait, each.region_source, len(each.webs)) for trait, each in seen.items()] == [
        ("vein", "webs", 4)
    ]


def test_experiments_give_the_papers_figures_beside_ours(manifest: Path) -> None:
    done = thenar.experiments(manifest, "results", parameters=thenar.Method(cost=10, gamma=0.01, folds=2))
    assert {each.method for each in done.results if each.published} == {"wavelet-svm", "thermal-stack"}
    assert set(done.files) == {file for file in Path("results").rglob("*") if file.is_file()}
