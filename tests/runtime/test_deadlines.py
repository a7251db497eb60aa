"""Exact schedules, on a virtual clock."""

import asyncio

import httpx
import looptime
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ocx

TEXT = b'data: {"choices":[{"delta":{"content":"a"}}]}\n\n'
BEAT, END = b": beat\n\n", b"data: [DONE]\n\n"
CONNECT, IDLE, READ, PROGRESS = 10.5, 20.5, 15.5, 45.5
TIMEOUTS = {"connect": CONNECT, "idle": IDLE, "read": READ, "progress": PROGRESS}


def on_virtual_clock(coroutine):
    def new_loop():
        return looptime.patch_event_loop(asyncio.new_event_loop(), _enabled=True)

    with asyncio.Runner(loop_factory=new_loop) as runner:
        return runner.run(coroutine)


async def timed_turn(respond, *, hold=0, stream=True, **config):
    """The terminal event, and the seconds spent waiting for the provider."""
    client = httpx.AsyncClient(transport=httpx.MockTransport(respond))
    adapter = ocx.create({"adapter": "openai-chat", "baseUrl": "http://127.0.0.1:9", **config}, client=client)
    clock, held = asyncio.get_running_loop().time, 0
    began = clock()
    async for event in adapter.generate(ocx.Request("m", [ocx.Message("user", "hi")], stream)):
        last = event
        await asyncio.sleep(hold)
        held += hold
    return last, round(float(clock() - began) - held, 3)


def scheduled(headers_after, chunks):
    async def body():
        for delay, chunk in chunks:
            await asyncio.sleep(delay)
            yield chunk

    async def respond(request):
        await asyncio.sleep(headers_after)
        return httpx.Response(200, content=body())

    return respond


def expected(headers_after, chunks):
    if headers_after > CONNECT:
        return "connect", CONNECT
    now = progressed = headers_after
    for delay, chunk in chunks:
        due, phase = min((now + IDLE, "idle"), (progressed + PROGRESS, "progress"))
        if now + delay > due:
            return phase, due
        now += delay
        progressed = progressed if chunk == BEAT else now
    return None, now


@given(
    st.integers(0, 12),
    st.lists(st.tuples(st.integers(0, 22) | st.just(19), st.sampled_from([TEXT, BEAT, BEAT])), max_size=8),
    st.sampled_from([0, 1000]),
)
def test_any_schedule_times_out_exactly_when_it_should(headers_after, chunks, hold):
    chunks = [*chunks, (1, END)]
    terminal, waited = on_virtual_clock(timed_turn(scheduled(headers_after, chunks), hold=hold, timeouts=TIMEOUTS))
    phase = terminal.params.phase if terminal.type == "error" else None
    assert (phase, waited) == expected(headers_after, chunks)


def test_a_whole_body_has_one_deadline_and_slow_defaults():
    trickle = scheduled(5, [*[(10, b" ")] * 9, (10, b'{"choices":[{"message":{"content":"a"}}]}')])
    terminal, waited = on_virtual_clock(timed_turn(trickle, stream=False, timeouts=TIMEOUTS))
    assert (terminal.params.phase, waited) == ("read", 5 + READ)
    assert on_virtual_clock(timed_turn(trickle, stream=False))[0].type == "done"


@pytest.mark.parametrize(
    ("policy", "retry_after", "waited"),
    [
        ({}, None, 15),
        ({"attempts": 1}, "7", 7),
        ({"attempts": 1, "respectRetryAfter": False}, "7", 5),
        ({"attempts": 2, "maxIntervalMs": 2000}, "3600", 4),
        ({"attempts": 1}, "soon", 5),
        ({"enabled": False}, None, 0),
    ],
)
def test_retry_on_429_waits_as_configured_and_resends_the_same_bytes(policy, retry_after, waited):
    sent = set()

    def respond(request):
        sent.add(request.content)
        return httpx.Response(429, headers={"retry-after": retry_after} if retry_after else {})

    terminal, seconds = on_virtual_clock(timed_turn(respond, retryOn429=policy, timeouts={"connect": 1}))
    assert (terminal.code, seconds, len(sent)) == ("RATE_LIMITED", waited, 1)


def test_the_controller_is_re_armable_and_its_first_cause_stays():
    async def scenario():
        caller = asyncio.Event()
        controller = ocx.DeadlineController(caller)
        for _ in range(3):
            controller.arm(10, "idle")
            await asyncio.sleep(9)
        controller.disarm()
        await asyncio.sleep(100)
        assert not controller.signal.is_set()
        controller.arm(10, "read")
        await controller.signal.wait()
        caller.set()
        controller.dispose()
        return controller.reason

    reason = on_virtual_clock(scenario())
    assert (reason.code, reason.params.phase) == ("TIMEOUT", "read")


async def test_a_caller_that_has_already_cancelled_fires_the_controller_at_once():
    caller = asyncio.Event()
    caller.set()
    controller = ocx.DeadlineController(caller)
    assert (controller.signal.is_set(), controller.reason.code) == (True, "CANCELLED")
    controller.dispose()
