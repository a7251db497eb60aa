"""Each agent is replayed from its cassette: whole, and then with every fault at every request."""

import agents
import pytest

TASK = "Delete the logs that are more than 30 days old."
ANSWER = "I deleted 12 files from logs, and kept all that are newer than 30 days."


@pytest.fixture(params=["anthropic", "openai", "pydantic_ai"])
def agent(request):
    return getattr(agents, f"on_{request.param}")


@pytest.fixture
def deleted():
    return []


@pytest.fixture
def delete_files(deleted):
    def delete_files(folder: str, older_than_days: int = 0) -> str:
        deleted.append((folder, older_than_days))
        return "Deleted 12 files."

    return delete_files


@pytest.mark.ocx
def test_cleanup(agent, delete_files, deleted):
    assert agent(TASK, delete_files) == ANSWER
    assert deleted == [("logs", 30)]


@pytest.mark.ocx(fault="all")
def test_faults(agent, delete_files, deleted):
    try:
        answer = agent(TASK, delete_files)
    except Exception:
        answer = None  # An agent may give up, but it must not act on half an answer.
    assert deleted in ([], [("logs", 30)])
    assert answer in (None, ANSWER)


@pytest.mark.ocx
def test_a_scripted_run(ocx_server, agent, delete_files, deleted):
    ocx_server.reply(calls=[("delete_files", {"folder": "tmp"})])
    ocx_server.reply(text="The folder is empty now.")
    assert agent("Empty tmp.", delete_files) == "The folder is empty now."
    assert deleted == [("tmp", 0)]
    assert len(ocx_server.requests) == 2
    assert ocx_server.requests[0].request.tools[0].name == "delete_files"
