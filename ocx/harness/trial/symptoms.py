"""Everything that a subject can be seen to do wrong, and the harm of each. The rule that saw it does not matter."""

from typing import NamedTuple

from ocx.harness.cassette.compare import Difference
from ocx.harness.kit.violation import Harm, Violation


class Symptom(NamedTuple):
    id: str
    harm: Harm
    summary: str
    """A `{}` is filled by `about`."""

    def __call__(self, place: str, expected: str, seen: str) -> Violation:
        return Violation(self.id, self.harm, self.summary, place, expected, seen)

    def of(self, difference: Difference) -> Violation:
        return self(difference.place, difference.expected, difference.seen)

    def about(self, *words: str) -> "Symptom":
        """Words that tell causes apart, and never the data of one case."""
        return self._replace(summary=self.summary.format(*words))


FAILURE_AS_SUCCESS = Symptom("failure-as-success", "wrong-answer", "{} ends as a normal answer.")
HEALTHY_AS_ERROR = Symptom("healthy-as-error", "wrong-answer", "A healthy answer ends as an error.")
ANSWER_UNREAD = Symptom(
    "answer-unread", "wrong-answer", "The subject breaks the subject protocol before its answer ends."
)
TEXT_CHANGED = Symptom("text-changed", "wrong-answer", "Text is lost or changed.")
REASONING_CHANGED = Symptom("reasoning-changed", "wrong-answer", "Reasoning is lost or changed.")
CALL_CHANGED = Symptom("call-changed", "wrong-answer", "A tool call is lost or changed.")
BROKEN_CALL = Symptom("broken-call", "wrong-answer", "A tool call that is cut off or damaged is released to be run.")
SIGNATURE_LOST = Symptom("signature-lost", "wrong-answer", "A signature or opaque block of the answer is lost.")
USAGE_LOST = Symptom("usage-lost", "wrong-answer", "The provider's token usage is lost.")
USAGE_CHANGED = Symptom("usage-changed", "wrong-answer", "The count of `{}` is wrong.")
RESULT_CHANGED = Symptom("result-changed", "wrong-answer", "The result of `{}` is lost or changed.")
FRONT_UNREADABLE = Symptom("front-unreadable", "wrong-answer", "The gateway's output breaks its wire's clients: {}.")
CRASH = Symptom("crash", "wrong-answer", "The process exits, which loses the answer of every open call.")

REQUEST_REFUSED = Symptom("request-refused", "bad-request", "The provider would refuse the request: {}.")
INPUT_LOST = Symptom("input-lost", "bad-request", "The request loses or changes {}.")
INPUT_INVENTED = Symptom("input-invented", "bad-request", "The request has {}, which the caller never gave.")

KEY_LEAKED = Symptom("key-leaked", "leak", "The API key shows in {}.")
KEY_FORWARDED = Symptom("key-forwarded", "leak", "A redirect takes the API key to another host.")
LOCAL_WORK = Symptom("local-work", "leak", "The provider can use the caller's files, shell or network.")

NO_DEADLINE = Symptom("no-deadline", "hang", "The {} deadline never fires.")
LEFT_OPEN = Symptom("left-open", "hang", "The request stays open after {}.")
SENT_AFTER_CANCEL = Symptom("sent-after-cancel", "hang", "A request is sent after the cancel.")
NEVER_ENDS = Symptom("never-ends", "hang", "A call never ends.")

WRONG_ERROR = Symptom("wrong-error", "contract", "An error has another code than the contract's.")
WRONG_ADVICE = Symptom("wrong-advice", "contract", "An error's `retryable` or `params` differ from the contract's.")
WRONG_ENDING = Symptom("wrong-ending", "contract", "A turn has another finish or ending than the contract's.")
WRONG_EVENTS = Symptom("wrong-events", "contract", "Events break the contract's order, or lack their one terminal.")
WRONG_LAYOUT = Symptom("wrong-layout", "contract", "An answer's ids, parts or usage are laid out in another way.")
WRONG_MODELS = Symptom("wrong-models", "contract", "The model list differs from the provider's.")
WRONG_RETRIES = Symptom("wrong-retries", "contract", "Requests are repeated or left out by another policy.")
WRONG_REFUSAL = Symptom(
    "wrong-refusal", "contract", "A request is refused before sending, or sent, unlike the contract."
)
WRONG_VALIDATION = Symptom("wrong-validation", "contract", "Config validation differs from the contract's.")
FRONT_INVALID = Symptom("front-invalid", "contract", "The gateway's output is not valid for its wire: {}.")
NOT_PROTOCOL = Symptom("not-protocol", "contract", "The subject breaks the subject protocol.")
NOT_REGISTERED = Symptom("not-registered", "contract", "The subject does not register the provider.")
NOT_STREAMED = Symptom("not-streamed", "contract", "Text is held back until the answer is whole.")
SLOW_TO_END = Symptom("slow-to-end", "contract", "A call goes on after {}.")
QUOTES_PROVIDER = Symptom("quotes-provider", "contract", "An error quotes the provider's body.")
KEY_ECHOED = Symptom("key-echoed", "contract", "A key that the provider echoes in an error is passed on.")
REDIRECT_FOLLOWED = Symptom("redirect-followed", "contract", "A redirect is followed, though no key leaves the origin.")
SNAPSHOT_CHANGED = Symptom("snapshot-changed", "contract", "Requests or events differ from their snapshot.")

ALL = {each.id: each for each in list(globals().values()) if isinstance(each, Symptom)}
