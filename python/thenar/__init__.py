"""Recognise people by the print of the palm and the veins on the back of the hand.

    >>> import thenar
    >>> a, b = thenar.synthetic_hand(capture=0), thenar.synthetic_hand(capture=1)
    >>> thenar.compare(palm=(a, b)).match
    True

The names are those of the `thenar` program. Every call releases the GIL, and may be made from any thread.
"""

from . import _core, _errors, _results
from ._captures import compare, encode, encode_all, inspect
from ._errors import *  # noqa: F403
from ._gallery import Gallery
from ._given import Capture
from ._image import Image, Picture
from ._labelled_sets import evaluate, experiments, regions, train
from ._papers import Method, Model
from ._results import *  # noqa: F403
from ._runtime import DEFAULT_FMR, Progress, simd_target, thread_limit, threshold_for
from ._synthetic import synth, synthetic_hand
from ._template import Probe, Template, score_matrix

__version__ = _core.version()

__all__ = [
    "DEFAULT_FMR",
    "Capture",
    "Gallery",
    "Image",
    "Method",
    "Model",
    "Picture",
    "Probe",
    "Progress",
    "Template",
    "compare",
    "encode",
    "encode_all",
    "evaluate",
    "experiments",
    "inspect",
    "regions",
    "score_matrix",
    "simd_target",
    "synth",
    "synthetic_hand",
    "thread_limit",
    "threshold_for",
    "train",
]
__all__ += _errors.__all__
__all__ += _results.__all__

# Tracebacks and pickles then hold the public names, which outlast the layout of these files.
for _name in ("Template", *_errors.__all__):
    globals()[_name].__module__ = __name__
