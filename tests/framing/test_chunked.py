import h11
from hypothesis import given, settings
from hypothesis import strategies as st

from ocx.framing.chunked import PlainChunks

CHUNK = st.builds(
    lambda form, data: form % (len(data), data),
    st.sampled_from([b"%x\r\n%b\r\n"] * 6 + [b"%X\r\n%b\r\n", b"0%x\r\n%b\r\n", b"%x;a=b\r\n%b\r\n", b"%x \r\n%b\r\n"]),
    st.binary(min_size=1, max_size=40) | st.sampled_from([b"\r\n", b"\r\n1\r\na", b"0\r\n\r\n"]),
)
ENDING = st.sampled_from(
    [b"0\r\n\r\n", b"0\r\nx: y\r\n\r\n", b"1\r\nab\r\n0\r\n\r\n", b"1\r\na\n0\r\n\r\n", b"-1\r\n", b"\r\n", b"ff\r\nab"]
)


def read_by_h11(body):
    client = h11.Connection(h11.CLIENT)
    client.send(h11.Request(method="GET", target="/", headers=[("host", "h")]))
    client.receive_data(b"HTTP/1.1 200 OK\r\ntransfer-encoding: chunked\r\n\r\n" + body)
    client.receive_data(b"")
    data = b""
    try:
        while not isinstance(event := client.next_event(), h11.EndOfMessage):
            data += getattr(event, "data", b"")
    except h11.RemoteProtocolError:
        return data, "broken"
    return data, "whole"


@settings(max_examples=500)
@given(st.lists(CHUNK, max_size=5), ENDING, st.integers(1, 60), st.none() | st.integers(0, 100))
def test_the_short_cut_changes_neither_the_data_nor_the_verdict_of_h11(chunks, ending, size, cut):
    body = (b"".join(chunks) + ending)[:cut]
    plain, pieces, at = PlainChunks(), [], 0
    while plain.rest is None and at < len(body):
        pieces += plain.feed(body[at : at + size])
        at += size
    rest, verdict = read_by_h11((plain.rest or b"") + body[at:])
    assert (b"".join(pieces) + rest, verdict) == read_by_h11(body)
    assert all(pieces)


def test_plain_chunks_keep_their_boundaries_and_never_reach_the_parser():
    plain = PlainChunks()
    assert plain.feed(b"1\r\na\r\n2\r\nbc\r\n0\r\n\r\n") == [b"a", b"bc"]
    assert plain.rest == b"0\r\n\r\n"
