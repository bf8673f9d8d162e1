"""An exception for each of the library's error codes, and one for a refusal."""

from typing import ClassVar

__all__ = [
    "DamagedGalleryError",
    "Error",
    "GalleryUnavailableError",
    "InvalidArgumentError",
    "InvalidGalleryError",
    "InvalidImageError",
    "InvalidKeyError",
    "InvalidManifestError",
    "InvalidModelError",
    "InvalidTemplateError",
    "NoGalleryError",
    "Refused",
    "TooFewCapturesError",
    "TooLargeError",
    "TraitMismatchError",
    "UnknownIdError",
    "UnreadableFileError",
    "UnwritableFileError",
]


class Error(Exception):
    """A call could not be carried out. The message names the input and the cause."""

    code: ClassVar[str] = "internal"
    """The name that the program's JSON gives this error."""


class InvalidArgumentError(Error, ValueError):
    """A value is out of its range, or the arguments do not go together."""

    code = "invalid_argument"


class UnreadableFileError(Error, OSError):
    """A file is missing, or may not be read."""

    code = "unreadable_file"


class UnwritableFileError(Error, OSError):
    """A file could not be written. Nothing is left half-written."""

    code = "unwritable_file"


class InvalidImageError(Error, ValueError):
    """The input is not a picture, or is damaged."""

    code = "invalid_image"


class TooLargeError(Error, ValueError):
    """The input is past one of the stated limits."""

    code = "too_large"


class InvalidTemplateError(Error, ValueError):
    """A saved template is damaged, or needs a newer release."""

    code = "invalid_template"


class InvalidManifestError(Error, ValueError):
    """A manifest or score file has a fault, on the line that the message gives."""

    code = "invalid_manifest"


class InvalidModelError(Error, ValueError):
    """A saved model is damaged, or needs a newer release."""

    code = "invalid_model"


class InvalidKeyError(Error):
    """The key is missing or damaged, or is not the one that sealed the data."""

    code = "invalid_key"


class TraitMismatchError(Error, ValueError):
    """A palm was given for veins or the other way round, or a trait is missing."""

    code = "trait_mismatch"


class UnknownIdError(Error, LookupError):
    """The gallery or model has nobody with this id."""

    code = "unknown_id"


class TooFewCapturesError(Error, ValueError):
    """A labelled set has too few hands, or captures of one, for the protocol."""

    code = "too_few_captures"


class NoGalleryError(Error):
    """There is no gallery at this location. `Gallery(create=True)` makes one."""

    code = "no_gallery"


class InvalidGalleryError(Error):
    """What is there is not a gallery, or needs a newer release."""

    code = "invalid_gallery"


class DamagedGalleryError(Error):
    """A record does not unseal. `Gallery.check` names all that do not."""

    code = "damaged_gallery"


class GalleryUnavailableError(Error):
    """The gallery is held by another process, or its disk or server failed. Trying again may work."""

    code = "gallery_unavailable"


class Refused(Exception):
    """A capture was read but cannot be used, or an enrolment breaks a rule.

    It is an ordinary outcome, and so is not an `Error`: show `advice` to the person, and capture again.
    `reason` is a stable name, such as "blurred". `capture` is the file's path, or else the argument's name.
    """

    def __init__(self, reason: str, advice: str, capture: str | None = None) -> None:
        super().__init__(reason, advice, capture)
        self.reason = reason
        self.advice = advice
        self.capture = capture

    def __str__(self) -> str:
        return self.advice if self.capture is None else f"{self.capture}: {self.advice}"


def error_for(code: str, message: str) -> Error:
    return next((kind for kind in Error.__subclasses__() if kind.code == code), Error)(message)
