"""What the harness must know of a protobuf wire to write its bodies as text, to scrub them and to match them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

OPAQUE = "google.protobuf.Empty"
"""Stands for a message whose type we do not know."""


@dataclass(frozen=True)
class Rpc:
    """The full names of one method's request and response messages."""

    request: str
    response: str
    labelled_as: str | None = None
    """A content type that the server gives to this method's Connect stream in place of the right one."""


@dataclass(frozen=True)
class FormerField:
    """A field as an earlier schema declared it."""

    number: int
    type: str
    """A scalar type as a .proto file spells it, or a message's full name."""
    repeated: bool = False


@dataclass(frozen=True)
class ProtoSchema:
    """A wire's protobuf messages. With it, `connect:<message>` and `proto:<message>` work in cassettes."""

    module: str
    """The name of the module that protoc generated. It is imported on first use."""
    rpcs: Mapping[str, Rpc] = field(default_factory=dict)
    """By `/package.Service/Method`."""
    volatile_fields: frozenset[str] = frozenset()
    """The names of request fields that differ from run to run, which replay does not compare."""
    embedded: Mapping[str, str] = field(default_factory=dict)
    """Bytes fields that hold a message, and read better as one: the field's full name, and the message's."""
    hex_wrappers: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """Messages that only carry another in hex: the wrapper's full name, then its field and the inner message."""
    former_fields: Mapping[str, FormerField] = field(default_factory=dict)
    """Renamed and removed fields, by their full names. Stored cassettes may spell them, and they are never written."""
