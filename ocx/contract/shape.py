"""The base of every public type: snake_case in Python, camelCase in JSON, defaults left out."""

from typing import Any

import msgspec

Json = dict[str, Any]
"""A JSON object."""


class Shape(msgspec.Struct, rename="camel", omit_defaults=True, repr_omit_defaults=True):
    """A type that we emit. Readers skip keys that they do not know."""


class StrictShape(Shape, forbid_unknown_fields=True):
    """A type that people write. An unknown key is a mistake, never dropped."""
