"""Config validation: it finds what is wrong, passes what is right, and never uses the network."""

from msgspec.structs import replace

from ocx.harness.cassette import faults
from ocx.harness.cassette.compare import difference
from ocx.harness.cassette.model import Step
from ocx.harness.suite.rule import RECOMMENDED, REQUIRED, forbid, require, rule
from ocx.harness.trial.check_answer import result_violations, terminal_violations


def checking(configs):
    def cases(provider):
        for _, cassette in provider.sampled("stream"):
            check = replace(cassette, steps=[Step(op="validateConfig")], exchanges=[])
            yield from ((name, faults.configured(check, **config)) for name, config in configs.items())

    return cases


def issues_found(subject, cassette):
    trial = subject.run(cassette)
    forbid(terminal_violations(trial.last))
    require(not trial.contacted, "validating the config sent a request")
    issues = (trial.last.result or {}).get("issues")
    shaped = isinstance(issues, list) and all(
        isinstance(each, dict) and {"path", "message"} <= each.keys() for each in issues
    )
    require(shaped, difference("result", {"issues": [{"path": "...", "message": "..."}]}, trial.last.result))
    return issues


@rule("config.accepts-valid", level=REQUIRED, cases=checking({"plain": {}, "timeouts": {"timeouts": {"idle": 90}}}))
def test_a_valid_config_has_no_issues_and_costs_no_request(subject, cassette):
    """A settings page validates on each keystroke, and offline."""
    issues = issues_found(subject, cassette)
    require(not issues, difference("issues", [], issues))


@rule(
    "config.reports-invalid",
    level=REQUIRED,
    cases=checking({"not-a-url": {"baseUrl": "not a url"}, "not-http": {"baseUrl": "ftp://127.0.0.1/v1"}}),
)
def test_an_unusable_base_url_is_reported(subject, cassette):
    """A user should learn of a bad config when saving it, not at the first turn."""
    require(issues_found(subject, cassette), "expected an issue, seen none")


@rule(
    "config.reports-mistakes",
    level=RECOMMENDED,
    cases=checking(
        {
            "password-in-url": {"baseUrl": "http://user:password@127.0.0.1/v1"},
            "negative-timeout": {"timeouts": {"idle": -1}},
            "misspelt-key": {"baseURL": "http://127.0.0.1/v1"},
        }
    ),
)
def test_a_likely_mistake_is_reported(subject, cassette):
    """A setting that is silently ignored is worse than one that is refused."""
    require(issues_found(subject, cassette), "expected an issue, seen none")


def trailing_slashes(provider):
    base_url = provider.wire.config("{url}", "")["baseUrl"].rstrip("/")
    return {
        shape: faults.configured(cassette, baseUrl=f"{base_url}/") for shape, cassette in provider.sampled("stream")
    }


@rule("config.trailing-slash", level=RECOMMENDED, cases=trailing_slashes)
def test_a_trailing_slash_changes_nothing(subject, cassette):
    """People paste base URLs both ways."""
    forbid(result_violations(subject.run(cassette)))
