"""A cassette spells protobuf fields by name, and still opens after the schema has renamed or removed one."""

from pathlib import Path

import pytest

from ocx.harness.cassette import notation, storage
from ocx.harness.subjects.reference import ReferenceSubject
from ocx.harness.trial.check_answer import result_violations
from ocx.harness.trial.run import run_trial
from ocx.harness.wires import wire_for
from ocx.protos.cursor.rpcs import SCHEMA

STORED = Path(__file__).with_name("cursor-former-fields.yaml")
# What the release that had those names read from the file.
SENT = bytes.fromhex(
    "0000000008320608012a020a00000000000c320a0802320612040a026e6f0000000010120e0803120a0a080a04747275655801"
)
ANSWERED = bytes.fromhex(
    "00000000063a0408012a0000000000063a0408023200000000001a0a181a1612147a120a0912070a016b1202200112052a030a016e0000"
    "0000301a2e1201621a01633201663201463a01675a016b62060a016c12014c6a016d7a060a016f12014f8201060a017012015000000000"
    "0b0a090a070a0546696e652e00000000040a02720002000000027b7d"
)


def test_each_former_name_gives_the_bytes_that_it_gave():
    [exchange] = storage.load(STORED).exchanges
    assert (exchange.request.body, exchange.response.body) == (SENT, ANSWERED)
    assert [name for name in SCHEMA.former_fields if f" {name.rpartition('.')[2]}" not in STORED.read_text()] == []


def test_it_is_written_with_no_former_name_and_reads_back_the_same():
    text = notation.to_text("connect:ocx.cursor.AgentServerMessage", ANSWERED)
    assert "exa_" not in text and "refs_" not in text
    assert notation.to_bytes("connect:ocx.cursor.AgentServerMessage", text) == ANSWERED


async def test_a_wait_for_a_removed_field_takes_the_answer_with_its_id():
    subject = ReferenceSubject()
    trial = await run_trial(subject, wire_for("cursor"), storage.load(STORED))
    await subject.stop()
    assert result_violations(trial) == []


def test_a_name_that_no_schema_had_is_still_refused():
    with pytest.raises(ValueError, match='no field named "exa_crawl"'):
        notation.to_bytes("connect:ocx.cursor.AgentServerMessage", "interaction_query { exa_crawl { } }")
