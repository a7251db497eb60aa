"""Cassettes in a kit's dialects, and finding the dialect that is to blame when one fails."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hypothesis import strategies as st
from msgspec.structs import replace

from ocx.harness.cassette import faults
from ocx.harness.cassette.model import Cassette, Provenance
from ocx.harness.kit.dialect import Dialect, Draft
from ocx.harness.kit.script import Script
from ocx.harness.suite.rule import Judgement
from ocx.harness.suite.samples import Samples
from ocx.harness.suite.strategies import scripts
from ocx.harness.suite.subject import CaseSubject


class _Origin(NamedTuple):
    script: Script
    stream: bool
    dialects: Sequence[Dialect]


# A rule is handed a cassette alone, and needs to know what that was made from.
_origins: dict[tuple[str, bytes], _Origin] = {}


def in_dialects(samples: Samples, script: Script, dialects: Sequence[Dialect], *, stream: bool = True) -> Cassette:
    """The script as a server with all these dialects would send it. It is required if they are all the owner's."""
    plain = samples.scripted(script, stream=stream)
    draft = Draft(script, plain.response, plain.expect)
    for dialect in dialects:
        dialect.change(draft)
    cassette = replace(
        faults.answered_with(plain, draft.response(), draft.expect),
        about=" ".join(f"{each.trigger[0].upper()}{each.trigger[1:]}. Known of: {each.servers}." for each in dialects),
        provenance=Provenance("authored", "a dialect applied to the wire's encoder"),
        level="required" if all(each.by_owner for each in dialects) else "recommended",
    )
    _origins[cassette.about, cassette.response.body] = _Origin(script, stream, dialects)
    return cassette


def one_by_one(samples: Samples, dialects: Sequence[Dialect]) -> Iterator[tuple[str, Cassette]]:
    """Each dialect on its own sample, streamed, and unstreamed where it applies."""
    for dialect in dialects if samples.wire.can_encode else ():
        yield dialect.name, in_dialects(samples, dialect.sample, [dialect])
        if dialect.whole and samples.wire.has_whole_bodies:
            yield f"{dialect.name}-whole", in_dialects(samples, dialect.sample, [dialect], stream=False)


@st.composite
def combinations(draw: st.DrawFn, samples: Samples, offered: frozenset[str]) -> Cassette:
    """Any script in several dialects that fit together. Half are the owner's alone, so that those are required."""
    wire = samples.wire
    owners = [each for each in wire.dialects if each.by_owner]
    strict = draw(st.booleans())
    pool = owners if owners and strict else list(wire.dialects)
    chosen: list[Dialect] = []
    for dialect in draw(st.lists(st.sampled_from(pool), min_size=2, max_size=6)):
        if not any(each is dialect or each.varies & dialect.varies for each in chosen):
            chosen.append(dialect)
    return in_dialects(samples, draw(scripts(wire, offered)), sorted(chosen, key=wire.dialects.index))


async def judge_dialects(subject: CaseSubject, cassette: Cassette) -> Judgement:
    """Run a cassette of `in_dialects`. A violation that the plain answer does not cause names its dialect."""
    judgement = await subject.expect(cassette)
    if not judgement.violations:
        return judgement
    script, stream, dialects = _origins[cassette.about, cassette.response.body]

    async def only(*kept: Dialect) -> Judgement:
        return await subject.expect(subject.case.varied(in_dialects(subject.case.samples, script, kept, stream=stream)))

    control = await only()
    for dialect in dialects if len(dialects) > 1 else ():
        alone = (await only(dialect)).blaming(dialect.trigger, control)
        if any(each.trigger for each in alone.violations):
            return alone
    return judgement.blaming(", and ".join(each.trigger for each in dialects), control)
