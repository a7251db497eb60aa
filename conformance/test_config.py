"""Config validation: it finds what is wrong, passes what is right, and never uses the network."""

from msgspec.structs import replace

from ocx.harness.cassette import faults
from ocx.harness.cassette.compare import difference, shown
from ocx.harness.cassette.model import Step
from ocx.harness.suite.rule import RECOMMENDED, REQUIRED, Judgement, rule
from ocx.harness.trial import symptoms
from ocx.harness.trial.check_events import terminal_violations


def checking(configs):
    def cases(samples):
        for _, cassette in samples.of("stream"):
            check = replace(cassette, steps=[Step(op="validateConfig")], exchanges=[])
            yield from ((name, faults.configured(check, **config)) for name, config in configs.items())

    return cases


async def validated(subject, cassette, *, valid):
    trial = await subject.run(cassette)
    return Judgement(trial, list(terminal_violations(trial)) or wrong_validation(trial, valid))


def wrong_validation(trial, valid):
    issues = (trial.last.result or {}).get("issues")
    shaped = isinstance(issues, list) and all(
        isinstance(each, dict) and {"path", "message"} <= each.keys() for each in issues
    )
    if trial.contacted:
        yield symptoms.WRONG_VALIDATION("validateConfig", "no request", "that it sent a request")
    elif not shaped:
        wanted = {"issues": [{"path": "...", "message": "..."}]}
        yield symptoms.WRONG_VALIDATION.of(difference("result", wanted, trial.last.result))
    elif valid == bool(issues):
        yield symptoms.WRONG_VALIDATION("issues", "none" if valid else "an issue", shown(issues or None))


@rule(
    "config.accepts-valid",
    level=REQUIRED,
    subjects="adapters",
    cases=checking({"plain": {}, "timeouts": {"timeouts": {"idle": 90}}}),
)
async def test_a_valid_config_has_no_issues_and_costs_no_request(subject, cassette):
    """A settings page validates on each keystroke, and offline."""
    return await validated(subject, cassette, valid=True)


@rule(
    "config.reports-invalid",
    level=REQUIRED,
    subjects="adapters",
    cases=checking({"not-a-url": {"baseUrl": "not a url"}, "not-http": {"baseUrl": "ftp://127.0.0.1/v1"}}),
)
async def test_an_unusable_base_url_is_reported(subject, cassette):
    """A user should learn of a bad config when saving it, not at the first turn."""
    return await validated(subject, cassette, valid=False)


@rule(
    "config.reports-mistakes",
    level=RECOMMENDED,
    subjects="adapters",
    cases=checking(
        {
            "password-in-url": {"baseUrl": "http://user:password@127.0.0.1/v1"},
            "negative-timeout": {"timeouts": {"idle": -1}},
            "misspelt-key": {"baseURL": "http://127.0.0.1/v1"},
        }
    ),
)
async def test_a_likely_mistake_is_reported(subject, cassette):
    """A setting that is silently ignored is worse than one that is refused."""
    return await validated(subject, cassette, valid=False)


def trailing_slashes(samples):
    base_url = samples.wire.config("{url}", "")["baseUrl"].rstrip("/")
    return {shape: faults.configured(cassette, baseUrl=f"{base_url}/") for shape, cassette in samples.of("stream")}


@rule("config.trailing-slash", level=RECOMMENDED, subjects="adapters", cases=trailing_slashes)
async def test_a_trailing_slash_changes_nothing(subject, cassette):
    """People paste base URLs both ways."""
    return await subject.expect(cassette)
