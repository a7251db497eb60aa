"""Other recorders' files, in and out. They hold no chunk boundaries or timing, so an import claims none."""

from pathlib import Path
from typing import NamedTuple

import yaml

from ocx.harness.cassette.model import FORMAT_VERSION, Cassette, Exchange, Provenance
from ocx.harness.cassette.scrub import scrubbed
from ocx.harness.cassette.storage import CassetteError
from ocx.harness.tools.interop.documents import content, documents
from ocx.harness.tools.interop.readers import Reader, UnknownFormat


class NotACassette(CassetteError):
    """A sound file that is in no recorder's format."""


class Conversion(NamedTuple):
    """A scrubbed cassette, and what the original holds that the cassette does not."""

    cassette: Cassette
    left_out: list[str]


def imported(path: Path) -> Cassette:
    """The file as a scrubbed cassette. Raises CassetteError."""
    cassette = converted(path).cassette
    if not cassette.exchanges:
        raise CassetteError(f"{path}: holds no interaction")
    return cassette


def converted(path: Path) -> Conversion:
    """As `imported`, but the cassette may be empty. Raises CassetteError."""
    reader = Reader()
    try:
        exchanges: list[Exchange] = []
        for number, (read, entry) in enumerate(reader.entries(documents(content(path))), 1):
            try:
                exchanges.append(read(entry))
            except (KeyError, TypeError, AttributeError, IndexError, ValueError) as error:
                problem = f"it lacks {error}" if isinstance(error, KeyError) else error
                raise ValueError(f"interaction {number} cannot be read: {problem}") from None
        cassette = Cassette(version=FORMAT_VERSION, provenance=Provenance("imported", path.name), exchanges=exchanges)
        return Conversion(scrubbed(cassette), sorted(reader.left_out))
    except UnknownFormat:
        raise NotACassette(f"{path}: is not a vcrpy, Ruby VCR, HAR or httpmock file") from None
    except OSError as error:
        raise CassetteError(f"{path}: {error.strerror}") from None
    except (ValueError, TypeError, RecursionError, yaml.YAMLError) as error:
        raise CassetteError(f"{path}: {error}") from None
