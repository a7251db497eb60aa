"""The file that `ocx record` grows: one writer, a constant cost for each exchange, and no loss at any moment."""

import errno
import random
import signal
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ocx.harness.cassette import storage
from ocx.harness.cassette.model import Exchange, WireRequest, WireResponse
from ocx.harness.record import file
from ocx.harness.record.file import Recording
from ocx.harness.record.index import Index

UPSTREAM = "http://127.0.0.1:9"
SECRET = "late-secret-0123456789"
# The first ends in a block scalar, and so in a marker that the next exchange overwrites.
BODIES = [b"data: a\n\n", b"plain"]


def exchange(body=b"plain", **headers):
    return Exchange(request=WireRequest("POST", "/", headers), response=WireResponse(body=body))


def bodies(path):
    return [each.response.body for each in storage.load(path).exchanges]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "c.yaml"


@pytest.fixture
def recording(path):
    with closing(Recording(path, UPSTREAM)) as recording:
        yield recording


async def test_a_second_recorder_is_refused_under_any_name_until_the_first_closes(recording, path):
    (link := path.with_name("link.yaml")).symlink_to(path)
    for name in (path, link, path.parent / ".." / path.parent.name / path.name):
        with pytest.raises(ValueError, match="another recorder"):
            Recording(name, UPSTREAM, append=True)
    await recording.add(exchange(b"first"))
    recording.close()
    with pytest.raises(ValueError, match="closed"):
        await recording.add(exchange())
    with closing(Recording(link, UPSTREAM, append=True)) as second:
        await second.add(exchange(b"second"))
    assert (bodies(path), len(second)) == ([b"first", b"second"], 2)


def test_a_file_that_cannot_be_appended_to_is_not_left_locked(path):
    path.write_text("interactions: []")
    with pytest.raises(storage.CassetteError) as held:
        Recording(path, UPSTREAM, append=True)
    Recording(path, UPSTREAM).close()
    assert "ocx import" in str(held.value)


@contextmanager
def room_for(size):
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("last", BODIES)
@pytest.mark.parametrize("room", [0, 1, 100])
@pytest.mark.parametrize("headers", [{}, {"authorization": SECRET}], ids=["append", "rewrite"])
async def test_a_full_disk_raises_and_leaves_the_file_as_it_was(recording, path, last, room, headers):
    for body in (SECRET.encode(), last):
        await recording.add(exchange(body))
    before = path.read_bytes()
    with room_for(len(before) + room), pytest.raises(OSError, match=f"Errno {errno.EFBIG}"):
        await recording.add(exchange(b"big" * 5000, **headers))
    assert (path.read_bytes(), len(recording), list(path.parent.iterdir())) == (before, 2, [path])
    await recording.add(exchange(b"later"))
    assert (bodies(path)[1:], len(recording)) == ([last, b"later"], 3)
    assert (SECRET in path.read_text()) != bool(headers)


@pytest.mark.parametrize("last", BODIES)
async def test_the_file_opens_after_each_byte_of_an_append(recording, path, monkeypatch, last):
    await recording.add(exchange(last))
    write_at, states = file._write_at, []

    def bytewise(target, offset, data, sync=False):
        for at in range(len(data)):
            write_at(target, offset + at, data[at : at + 1])
            states.append(bodies(path))

    monkeypatch.setattr(file, "_write_at", bytewise)
    await recording.add(exchange(b"- a\n- b\n"))
    assert states == [[last]] * (len(states) - 1) + [[last, b"- a\n- b\n"]]


WRITER = """
import asyncio, itertools, pathlib, sys
from ocx.harness.cassette.model import Exchange, WireRequest, WireResponse
from ocx.harness.record.file import Recording

async def main():
    recording = Recording(pathlib.Path(sys.argv[1]), "http://127.0.0.1:9", append=True)
    for n in itertools.count(len(recording)):
        # Every fifth exchange shows that a word of the one before it was a key.
        request = WireRequest("POST", f"/{n}", {"x-api-key": f"late-secret-{n - 1:05}"} if n % 5 == 4 else {})
        body = b"late-secret-%05d\\n" % n + b"data: words\\n\\n" * 500
        await recording.add(Exchange(request=request, response=WireResponse(body=body)))
        print(n, flush=True)

asyncio.run(main())
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGKILL")
def test_a_killed_recorder_loses_no_finished_exchange_and_the_next_one_carries_on(path):
    for lines in (1, 3, 9):
        with subprocess.Popen([sys.executable, "-c", WRITER, path], stdout=subprocess.PIPE, text=True) as writer:
            finished = [writer.stdout.readline() for _ in range(lines)]
            writer.send_signal(signal.SIGKILL)
            finished += writer.stdout.readlines()
        saved = storage.load(path).exchanges
        assert [each.request.path for each in saved] == [f"/{n}" for n in range(len(saved))]
        assert len(saved) > int(finished[-1])
        assert all(each.response.body.startswith(b"REDACTED") for each in saved[3:-1:5])


@pytest.mark.parametrize("key", ["key-{:05}-of-the-same-kind", "a{:031x}", "0b5f3c1e-1111-4222-8333-{:012}"])
async def test_a_new_key_in_each_exchange_rewrites_nothing(recording, path, monkeypatch, key):
    writes, write = [], file.write_atomically
    monkeypatch.setattr(file, "write_atomically", lambda *given, **more: writes.append(write(*given, **more)))
    for number in range(30):
        await recording.add(exchange(f"You sent {key.format(number)}".encode(), authorization=key.format(number)))
    assert (len(writes), len(set(bodies(path))), len(bodies(path))) == (1, 1, 30)


@pytest.mark.parametrize("meddle", [lambda path: path.unlink(), lambda path: path.write_text("edited")])
async def test_a_file_that_was_deleted_or_edited_meanwhile_is_written_whole(recording, path, meddle):
    await recording.add(exchange(b"first"))
    meddle(path)
    await recording.add(exchange(b"second"))
    assert bodies(path) == [b"first", b"second"]


@given(st.binary(min_size=1, max_size=80), st.data())
def test_the_index_finds_any_part_of_its_data(data, draws):
    start = draws.draw(st.integers(0, len(data) - 1))
    index = Index()
    index.add(data)
    assert index.may_hold(data[start : draws.draw(st.integers(start + 1, len(data)))])


def test_the_index_finds_text_across_its_slices_and_not_what_it_lacks(monkeypatch):
    monkeypatch.setattr("ocx.harness.record.index._SLICE_BYTES", 64)
    index, data = Index(), random.Random(1).randbytes(300)
    index.add(data)
    assert all(index.may_hold(data[at : at + 12]) for at in range(289))
    assert not index.may_hold(SECRET.encode())
