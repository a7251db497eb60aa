"""Exact schedules, on a virtual clock."""

import asyncio

import httpx
import pytest

import ocx

RESET = httpx.ReadError("reset")
TOOLS = [ocx.Tool("look")]


def ending(kiro, **config):
    return kiro.on_virtual_clock(kiro.turn(kiro.adapter(**config))).terminal


def after(seconds, response):
    async def answer(request):
        await asyncio.sleep(seconds)
        return response

    return answer


async def never(request):
    await asyncio.Event().wait()


def crowd(kiro, starts, **config):
    """The endings of turns that begin at these times, on one adapter."""
    adapter = kiro.adapter(**config)

    async def caller(start):
        await asyncio.sleep(start)
        return (await kiro.turn(adapter)).terminal, float(asyncio.get_running_loop().time())

    async def all_of_them():
        return await asyncio.gather(*map(caller, starts))

    return kiro.on_virtual_clock(all_of_them())


@pytest.mark.parametrize(("spread", "times"), [(min, [0, 0.12, 0.36]), (max, [0, 0.18, 0.54])])
def test_a_reset_gets_three_sends_with_a_doubling_wait(kiro, monkeypatch, spread, times):
    monkeypatch.setattr("random.uniform", spread)
    kiro.answers = [RESET]
    error = ending(kiro)
    assert (error.code, error.retryable, kiro.times) == ("CONNECTION_FAILED", True, times)


@pytest.mark.parametrize(
    ("asked", "policy", "times"),
    [
        (None, None, [0, 2, 4]),
        (7, None, [0, 7, 14]),
        (60, None, [0, 60, 120]),
        (61, None, [0]),
        (7, {"enabled": False}, [0]),
        (7, {"attempts": 3, "intervalMs": 500, "respectRetryAfter": False}, [0, 0.5, 1, 1.5]),
    ],
)
def test_a_rate_limit_is_waited_out_a_bounded_number_of_times(kiro, asked, policy, times):
    kiro.answers = [kiro.refusal(429, asked)]
    error = ending(kiro, retryOn429=policy)
    assert (error.code, error.params.retry_after, kiro.times) == ("RATE_LIMITED", asked, times)


@pytest.mark.parametrize(("status", "reason"), [(429, "MONTHLY_REQUEST_COUNT"), (400, ""), (500, ""), (503, "")])
def test_no_other_refusal_is_sent_again(kiro, status, reason):
    kiro.answers = [kiro.refusal(status, 0, reason=reason)]
    assert (ending(kiro).params.status, kiro.times) == (status, [0])


def test_one_caller_probes_while_the_rest_wait(kiro):
    limited = after(1, kiro.refusal(429, 10))
    kiro.answers = [*[limited] * 4, after(1, kiro.stream())]
    endings = crowd(kiro, [0, 0, 0, 5])
    assert kiro.times == [0, 0, 0, 11, 22, 23, 23, 23]
    assert [terminal.type for terminal, _ in endings] == ["done"] * 4


def test_a_later_refusal_lengthens_the_cooldown(kiro):
    kiro.answers = [after(1, kiro.refusal(429, 5)), after(2, kiro.refusal(429, 20)), kiro.stream()]
    crowd(kiro, [0, 0])
    assert kiro.times == [0, 0, 22, 22]


def test_a_cancelled_probe_hands_over_to_one_caller(kiro):
    kiro.answers = [kiro.refusal(429, 10), never, after(1, kiro.stream())]

    async def scene():
        adapter = kiro.adapter()
        first = asyncio.create_task(kiro.turn(adapter))
        await asyncio.sleep(1)
        rest = asyncio.gather(kiro.turn(adapter), kiro.turn(adapter))
        await asyncio.sleep(14)
        first.cancel()
        return await rest

    assert [answer.text for answer in kiro.on_virtual_clock(scene())] == ["Fine."] * 2
    assert kiro.times == [0, 10, 15, 16]


def test_a_long_queue_does_not_make_a_long_wait(kiro):
    kiro.answers = [kiro.refusal(429, 50)]
    endings = crowd(kiro, [0] * 30)
    assert {terminal.code for terminal, _ in endings} == {"RATE_LIMITED"}
    # Whoever is probing when the queue gives up still has its own three sends.
    assert sorted(ended for _, ended in endings) == [*[120] * 29, 250]
    assert kiro.times == [0, 50, 100, 150, 200, 250]


def test_a_cooldown_does_not_outlive_its_event_loop(kiro):
    adapter, kiro.answers = kiro.adapter(), [*[kiro.refusal(429, 30)] * 3, kiro.stream()]
    codes = [kiro.on_virtual_clock(kiro.turn(adapter)).terminal.type for _ in range(2)]
    assert (codes, kiro.times) == (["error", "done"], [0, 30, 60, 0])


def test_the_headers_get_200_seconds_and_one_send(kiro):
    kiro.answers = [never]
    [(error, ended)] = crowd(kiro, [0])
    assert (error.code, error.params.phase, ended, kiro.times) == ("TIMEOUT", "connect", 200, [0])


@pytest.mark.parametrize(
    "failure",
    [
        httpx.ConnectError("no such host"),
        *(httpx.Response(status) for status in (404, 405, 502, 503, 504)),
        httpx.Response(403, json={"__type": "com.amazon.coral#InvalidSignatureException"}),
        httpx.Response(400, json={"message": "Unknown operation."}),
    ],
)
def test_the_older_host_is_tried_once_and_only_in_place_of_kiros_own(kiro, failure):
    kiro.answers = [failure]
    assert ending(kiro, baseUrl=None, region="eu-central-1").type == ending(kiro).type == "error"
    assert kiro.hosts == ["runtime.eu-central-1.kiro.dev", "q.eu-central-1.amazonaws.com", "127.0.0.1"]


@pytest.mark.parametrize(("texts", "retryable"), [((), True), (("So",), False)])
def test_a_stall_is_retryable_only_before_output(kiro, texts, retryable):
    async def body():
        yield kiro.frames(*texts, reason=None)
        await never(None)

    kiro.answers = [kiro.stream(body())]
    error = ending(kiro)
    assert (error.code, error.retryable, len(kiro.requests)) == ("TIMEOUT", retryable, 1)


def test_the_second_request_has_resends_of_its_own_and_repeats_no_text(kiro):
    kiro.answers = [kiro.stream(kiro.frames("Checking. ")), kiro.refusal(429, 3), kiro.stream()]
    answer = kiro.on_virtual_clock(kiro.turn(tools=TOOLS))
    assert (answer.text, answer.terminal.finish, kiro.times) == ("Checking. Fine.", "stop", [0, 0, 3])
