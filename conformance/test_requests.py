"""Valid requests: what reaches the server is one that the real provider would take, and says all that was asked."""

from ocx.harness.cassette.compare import shown
from ocx.harness.suite.conversations.generated import conversations
from ocx.harness.suite.conversations.listed import ANSWER, control_for, untidy_cases
from ocx.harness.suite.rule import REQUIRED, Judgement, rule
from ocx.harness.trial import symptoms
from ocx.harness.trial.check_events import terminal_violations
from ocx.harness.trial.check_request import lost_on_the_way, refusals, shortfalls


def with_requests(samples):
    return {name: cassette for name, cassette in samples.cassettes.items() if cassette.exchanges}


@rule("request.valid", level=REQUIRED, cases=with_requests)
async def test_a_request_is_one_that_the_provider_takes(subject, cassette):
    """A request goes to the right address, with the key, and meets the provider's own rules."""
    trial = await subject.run(cassette)
    return Judgement(trial, list(refusals(trial)) or [*shortfalls(trial), *unsent(trial), *keyless(trial)])


def unsent(trial):
    # A step that failed is another rule's finding, and the later steps were not taken.
    for each in trial.player.unplayed() if len(trial.outcomes) == len(trial.cassette.steps) else ():
        symptom = symptoms.WRONG_RETRIES if trial.player.requests else symptoms.WRONG_REFUSAL
        yield symptom("request", f"{each.request.method} {each.request.path}", "none")


def keyless(trial):
    # Other config may change how the key travels; such a cassette says how in its `must`.
    plain = {"timeouts", *(key for each in trial.wire.variants.values() for key in each.config)}
    for each in trial.player.requests if trial.cassette.config.keys() <= plain else ():
        if not trial.wire.carries_key(each, trial.key):
            place = f"{each.method} {each.route}"
            yield symptoms.INPUT_LOST.about("the API key")(place, "the key where the provider looks", "no key there")


def with_readable_requests(samples):
    return {
        name: cassette
        for name, cassette in with_requests(samples).items()
        if samples.wire.can_encode and cassette.steps[0].op == "generate"
        # A recommended cassette is often about a rewrite, which its `must` or its config pins down.
        if cassette.level == "required" or not (cassette.config or any(each.must for each in cassette.exchanges))
    }


@rule("request.faithful", level=REQUIRED, cases=with_readable_requests)
async def test_a_request_says_all_that_was_asked(subject, cassette):
    """Texts, roles, tools, images, settings and signatures reach the provider: a model cannot use what it never got."""
    trial = await subject.run(cassette)
    never_asked = () if trial.player.requests or cassette.expect.error else [no_request(trial, plain=False)]
    return Judgement(trial, list(refusals(trial)) or lost_on_the_way(trial), never_asked)


def no_request(trial, *, plain):
    error = trial.last.error
    refused = error and error.code == "UNSUPPORTED" and not plain
    symptom = symptoms.WRONG_REFUSAL if refused else symptoms.HEALTHY_AS_ERROR
    return symptom("request", "one", f"none, and the error {error.code} {shown(error.message)}" if error else "none")


@rule("request.untidy", level=REQUIRED, cases=untidy_cases)
async def test_each_kind_of_untidiness_gives_a_valid_request_or_a_refusal(subject, cassette):
    """Real callers have empty texts, odd ids and generated schemas. None may cause a 400, or be lost in silence."""
    judgement = await sent_or_refused(subject, cassette)
    # A refusal names its own cause, whatever led to it.
    if not judgement.violations or judgement.trial.player.invalid:
        return judgement
    control = control_for(subject.case.samples, cassette)
    return judgement.blaming(cassette.about, await sent_or_refused(subject, control))


def generated_conversations(samples, offered):
    if not samples.wire.can_encode:
        return None
    return conversations(samples, offered).map(lambda request: samples.scripted(ANSWER, request))


@rule("request.any-conversation", level=REQUIRED, examples=generated_conversations)
async def test_any_conversation_gives_a_valid_request_or_a_refusal(subject, cassette):
    """Real conversations are untidy in several ways at once, and one repair must not undo another."""
    return await sent_or_refused(subject, cassette)


async def sent_or_refused(subject, cassette):
    trial = await subject.run(cassette)
    if found := [*refusals(trial)] or [*terminal_violations(trial)]:
        return Judgement(trial, found)
    if trial.requests_of(len(trial.outcomes) - 1):
        return Judgement(trial, lost_on_the_way(trial))
    plain = is_plain(cassette.steps[0].request)
    if plain or not trial.last.error:
        return Judgement(trial, [no_request(trial, plain=plain)])
    # An untidy history may be refused, and refusing it under another code harms nobody.
    wrong_code = [symptoms.WRONG_ERROR("ending", "a request or UNSUPPORTED", trial.last.error.code)]
    return Judgement(trial, [] if trial.last.error.code == "UNSUPPORTED" else wrong_code)


def is_plain(request):
    """Whether it is a text conversation that every wire can carry."""
    texts_only = all(isinstance(each["content"], str) and each["content"].strip() for each in request["messages"])
    usual = request.keys() <= {"model", "messages", "maxTokens", "temperature"} and request.get("temperature", 0) <= 1
    # Gemini has no place for an instruction in the middle, so a subject may refuse one.
    instructs = [each["role"] in ("system", "developer") for each in request["messages"]]
    return texts_only and usual and instructs == sorted(instructs, reverse=True)
