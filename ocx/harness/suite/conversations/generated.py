"""Generated conversations: the listed kinds of untidiness, several at a time."""

from hypothesis import strategies as st

from ocx.contract.request import Request
from ocx.harness.subjects.features import needed_by
from ocx.harness.suite.conversations.histories import HISTORIES, OPENINGS, Talk, closed
from ocx.harness.suite.conversations.listed import tool_with, untidy_cases
from ocx.harness.suite.conversations.schemas import SCHEMAS
from ocx.harness.suite.conversations.settings import SETTINGS
from ocx.harness.suite.samples import Samples


def conversations(samples: Samples, offered: frozenset[str]) -> st.SearchStrategy[Request]:
    """Requests that need only what a subject offers."""
    usable = {name for name, case in untidy_cases(samples) if needed_by(case) <= offered}

    def some(names: list[str], most: int, *, unique: bool = True) -> st.SearchStrategy[list[str]]:
        return st.lists(st.sampled_from(names), max_size=most, unique=unique) if names else st.just([])

    def compose(openings: list[str], histories: list[str], schemas: list[str], settings: list[str]) -> Request:
        talk = Talk()
        messages = [message for name in openings for message in OPENINGS[name].messages(talk)]
        messages.append(talk.says("user"))
        messages += [message for name in histories for message in HISTORIES[name].messages(talk)]
        fields = {field: value for name in settings for field, value in SETTINGS[name].fields.items()}
        tools = talk.tools | {tool.name: tool for name in settings for tool in SETTINGS[name].fields.get("tools", ())}
        fields["tools"] = [*tools.values(), *(tool_with(name, SCHEMAS[name][1]) for name in schemas)]
        return Request(samples.wire.model, closed(talk, messages), **fields)

    return st.builds(
        compose,
        some([name for name in OPENINGS if name in usable], 1),
        some([name for name in HISTORIES if name in usable], 5, unique=False),
        some([name for name in SCHEMAS if f"schema-{name}" in usable], 2),
        some([name for name in SETTINGS if name in usable], 2),
    )
