"""Valid requests: what reaches the server is one that the real provider would take, and says all that was asked."""

import msgspec

from ocx import Request
from ocx.harness.cassette.compare import difference
from ocx.harness.kit.wire import Script
from ocx.harness.suite.rule import REQUIRED, forbid, require, rule
from ocx.harness.suite.strategies import conversations
from ocx.harness.trial.check_answer import terminal_violations
from ocx.harness.trial.check_request import losses


def with_requests(provider):
    return {name: cassette for name, cassette in provider.cassettes.items() if cassette.exchanges}


@rule("request.valid", level=REQUIRED, cases=with_requests)
def test_a_request_is_one_that_the_provider_takes(subject, cassette):
    """A request goes to the right address, with the key, and meets the provider's own rules."""
    trial = subject.replay(cassette)
    player = trial.player
    forbid([*player.invalid, *player.unmet])
    forbid(difference("request", f"{each.request.method} {each.request.path}", None) for each in player.unplayed())
    # Other config may change how the key travels; such a cassette says how in its `must`.
    if cassette.config.keys() <= {"timeouts", *(key for each in player.wire.variants.values() for key in each.config)}:
        keyless = [each for each in player.requests if not player.wire.carries_key(each, trial.key)]
        forbid(f"{each.method} {each.route} does not carry the key where the provider looks" for each in keyless)


def lost_on_the_way(trial):
    wire = trial.player.wire
    for index, (step, outcome) in enumerate(zip(trial.cassette.steps, trial.outcomes, strict=False)):
        received = [each for each in trial.player.requests if each.step == index and each.exchange]
        if step.op == "generate" and (heard := next(filter(None, map(wire.read_request, received)), None)):
            asked = msgspec.convert(outcome.request, Request)
            yield from losses(asked, heard, wire.unsent_in(received[0]), own_history=step.continues)


def with_readable_requests(provider):
    return {
        name: cassette
        for name, cassette in with_requests(provider).items()
        # A recommended cassette is often about a rewrite, which its `must` pins down.
        if provider.wire.can_encode and cassette.level == "required" and cassette.steps[0].op == "generate"
    }


@rule("request.faithful", level=REQUIRED, cases=with_readable_requests)
def test_a_request_says_all_that_was_asked(subject, cassette):
    """History, tools, images, limits and signatures reach the provider: a model cannot miss what it never got."""
    trial = subject.replay(cassette)
    forbid(trial.player.invalid)
    require(trial.player.requests or cassette.expect.error, "expected a request, seen none")
    forbid(lost_on_the_way(trial))


def generated_conversations(provider, features):
    if not provider.wire.can_encode:
        return None
    return conversations(provider.wire, features).map(lambda request: provider.scripted(Script(["Fine."]), request))


@rule("request.any-conversation", level=REQUIRED, examples=generated_conversations)
def test_any_conversation_gives_a_valid_request_or_a_refusal(subject, cassette):
    """Real histories have parallel calls, missing and orphan results, images and reasoning. None may cause a 400."""
    trial = subject.run(cassette)
    forbid([*terminal_violations(trial.last), *trial.player.invalid])
    if not trial.player.requests:
        error, request = trial.last.error, cassette.steps[0].request
        require(
            error and error.code == "UNSUPPORTED",
            difference("ending", "a request or UNSUPPORTED", error and error.code),
        )
        plain = all(isinstance(message["content"], str) for message in request["messages"])
        require(not plain or "toolChoice" in request or "reasoning" in request, "a plain text conversation was refused")
    forbid(lost_on_the_way(trial))
