import dataclasses
import doctest
import io
import pickle
import re
from pathlib import Path

import numpy as np
import PIL.Image
import pytest

import thenar

Hands = list[list[Path]]
BLANK = np.full((240, 320), 128, np.uint8)


def test_the_example_in_the_docstring_holds() -> None:
    assert doctest.testmod(thenar) == (0, 3)


def test_a_hand_matches_itself_alone(palms: Hands, veins: Hands) -> None:
    both = thenar.compare(palm=palms[0][:2], vein=veins[0][:2], fmr=1e-4)
    assert both
    assert both.threshold == thenar.threshold_for(1e-4) == 4
    assert both.scores == {
        "palm": thenar.compare(palm=palms[0][:2]).score,
        "vein": thenar.compare(vein=veins[0][:2]).score,
    }
    assert not thenar.compare(palm=(palms[0][0], palms[2][0]))
    assert not thenar.compare(palm=palms[0][:2], vein=(veins[0][0], veins[2][0]))


def test_a_refusal_names_the_capture_and_is_no_error(template: thenar.Template) -> None:
    with pytest.raises(thenar.Refused, match=r"^palm\[1\]: ") as raised:
        thenar.compare(palm=(template, BLANK))
    assert not isinstance(raised.value, thenar.Error)
    copy = pickle.loads(pickle.dumps(raised.value))
    assert thenar.inspect(palm=BLANK).refusal == thenar.Refusal(copy.reason, copy.advice)


def test_arguments_that_cannot_be_meant_are_errors(template: thenar.Template) -> None:
    with pytest.raises(thenar.InvalidArgumentError, match="give palm"):
        thenar.compare()
    with pytest.raises(thenar.InvalidArgumentError, match="not both"):
        thenar.compare(palm=(template, template), palm_crop=(template, template))
    with pytest.raises(thenar.InvalidArgumentError, match="one trait"):
        thenar.encode(palm=BLANK, vein=BLANK)
    with pytest.raises(thenar.InvalidArgumentError):
        thenar.compare(palm=(BLANK, BLANK), fmr=0.5)
    with pytest.raises(thenar.TraitMismatchError):
        thenar.compare(vein=(template, template))
    with pytest.raises(TypeError, match="pair"):
        thenar.compare(palm="ab")
    with pytest.raises(TypeError, match="several"):
        thenar.encode_all(palm="a.jpg")
    with pytest.raises(TypeError, match=r"thenar\.encode"):
        thenar.score_matrix(["a.jpg"])  # type: ignore[list-item]


def test_every_error_code_of_the_library_has_its_exception() -> None:
    header = (Path(__file__).parents[2] / "include/thenar/result.hpp").read_text()
    codes = re.findall(r"^  (\w+),", header.split("enum class ErrorCode")[1].split("};")[0], re.MULTILINE)
    of_the_service = {"unauthorized", "forbidden", "name_taken", "locked_out", "too_many_searches"}
    raised = {getattr(thenar, kind.__name__).code for kind in thenar.Error.__subclasses__()}
    assert raised == set(codes) - of_the_service


def test_a_template_survives_files_bytes_and_pickling(template: thenar.Template, palms: Hands) -> None:
    template.save("a.template")
    assert Path("a.template").read_bytes() == template.to_bytes()
    assert thenar.Template.load("a.template") == pickle.loads(pickle.dumps(template)) == template
    assert b"thenar._" not in pickle.dumps(template)
    assert template != thenar.encode(palm=palms[0][1])
    assert thenar.compare(palm=("a.template", palms[0][1])) == thenar.compare(palm=palms[0][:2])
    with pytest.raises(thenar.InvalidTemplateError):
        thenar.Template.from_bytes(template.to_bytes()[:-1])


def test_the_score_matrix_is_compare_for_each_pair(palms: Hands, veins: Hands) -> None:
    references = thenar.encode_all(palm=[palms[0][0], BLANK, *palms[1][:3]])
    probes = [thenar.encode(palm=palms[hand][4]) for hand in (0, 1)]
    assert isinstance(references[1], thenar.Refusal)
    expected = [
        [
            thenar.compare(palm=(row, probe)).score if isinstance(row, thenar.Template) else np.nan
            for probe in probes
        ]
        for row in references
    ]
    np.testing.assert_array_equal(thenar.score_matrix(references, probes), expected)
    assert thenar.score_matrix(iter(probes))[0, 1] == thenar.Probe(probes[1]).score(probes[0])
    assert thenar.score_matrix([], probes).shape == (0, 2)
    with pytest.raises(thenar.TraitMismatchError):
        thenar.score_matrix(probes, [thenar.encode(vein=veins[0][0])])


def test_an_inspection_is_a_picture_in_a_notebook(palms: Hands) -> None:
    inspection = thenar.inspect(palm=palms[0][0], out="stages")
    assert inspection
    assert np.shape(inspection.region or ()) == (4, 2)
    assert min(inspection.quality.values()) >= 0.25
    with PIL.Image.open("stages/overview.png") as written:
        np.testing.assert_array_equal(PIL.Image.open(io.BytesIO(inspection._repr_png_() or b"")), written)
    assert len(inspection.pictures()) == len(list(Path("stages").iterdir()))
    assert pickle.loads(pickle.dumps(inspection)) == inspection
    assert dataclasses.asdict(inspection)["usable"] is True
