"""A folder for each finding, with which a maintainer sees it without ocx: a README, the cassette and a server."""

import json
import pprint
import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from importlib.resources import files
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from ocx.harness.cassette import storage
from ocx.harness.cassette.model import Cassette, Exchange
from ocx.harness.kit.timeline import Moment
from ocx.harness.playback.response import HOP_HEADERS
from ocx.harness.reports import summary
from ocx.harness.reports.markdown import escaped, fenced
from ocx.harness.reports.model import CaseResult, Finding, Report
from ocx.runtime.private_files import write_atomically

URL = "http://127.0.0.1:8765"
"""Where `server.py` listens by default."""

_FILES = ("README.md", "cassette.yaml", "server.py")
_FOLDER = re.compile(r"\d\d+-(wrong-answer|bad-request|leak|hang|contract)-[a-z-]+")
_SHOWN_CHARS = 3000
_SHOWN_MOMENTS = 40
_SIDES = {"request": "client", "wire": "server", "subject": "result", "harness": "note"}


class Played(NamedTuple):
    """What a failed case played."""

    cassette: Cassette
    exchanges: list[Exchange]
    """The responses as the server sent them, side requests included, and then those that nobody asked for."""
    config: dict[str, Any]
    """What the subject was given, with `URL` as the server."""
    fronts: list[tuple[str, dict[str, str], bytes]]
    """The path, headers and body of each call to a gateway."""


def clear(folder: Path) -> None:
    """Remove the files of an earlier run's findings, and nothing else. Raises OSError."""
    folder.mkdir(parents=True, exist_ok=True)
    for earlier in (path for path in folder.iterdir() if _FOLDER.fullmatch(path.name) and path.is_dir()):
        for name in _FILES:
            (earlier / name).unlink(missing_ok=True)
        with suppress(OSError):
            earlier.rmdir()


def write(report: Report, played: dict[str, Played], folder: Path) -> None:
    for number, (finding, case) in enumerate(summary.examples(report), 1):
        here = folder / f"{number:02}-{finding.harm}-{finding.violation and finding.violation.symptom}"
        readme = "\n\n".join(_readme(report, finding, case, played[case.id])) + "\n"
        write_atomically(here / "README.md", readme.encode(errors="replace"), private=False)
        write_atomically(here / "server.py", _server(played[case.id]).encode(), private=False)
        storage.save(played[case.id].cassette, here / "cassette.yaml")


def _server(played: Played) -> str:
    paced = played.cassette.provenance.kind == "authored"
    # A client that retried was given the same response again.
    exchanges = [each for each, _ in groupby(_as_data(each, paced=paced) for each in played.exchanges)]
    listed = pprint.pformat(exchanges, width=120, sort_dicts=False)
    template = files(__package__).joinpath("repro_server.py").read_text()
    return template.replace("Any]] = []", f"Any]] = {listed}", 1)


def _as_data(exchange: Exchange, *, paced: bool) -> dict[str, Any]:
    response = exchange.response
    edges = sorted({0, *response.chunk_ends(), *(wait.at for wait in response.waits if wait.at < len(response.body))})
    gaps = dict(zip([0, *response.chunk_ends()], response.gaps_ms, strict=False)) if paced else {}
    gaps |= {wait.at: 200 for wait in response.waits}  # Time for the client's answer, which is not checked.
    headers = {name: value for name, value in response.headers.items() if name not in HOP_HEADERS}
    return {
        "request": f"{exchange.request.method} {exchange.request.path.partition('?')[0]}",
        "http2": exchange.http2,
        "status": response.status,
        "headers": headers,
        "chunks": [(gaps.get(start, 0), response.body[start:end]) for start, end in pairwise(edges)],
        "ending": response.ending,
        "filler": response.filler,
    }


def _readme(report: Report, finding: Finding, case: CaseResult, played: Played) -> Iterator[str]:
    yield f"# {escaped(finding.summary)}"
    yield (
        f"Seen in {escaped(summary.title(report))} on the `{case.provider}` wire, against a local server that plays "
        f"the provider. No hosted provider was called. {escaped(report.reasons.get(case.rule, ''))}"
    )
    yield from [f"The input: {escaped(case.about)}"] if case.about else []
    yield "## Expected and seen"
    yield fenced(case.message or "")
    yield "## To reproduce"
    yield "1. Run `python server.py`. It needs only Python's standard library, and prints each request that it gets."
    yield from (_gateway_steps if played.fronts else _library_steps)(played)
    if any((moment.side, moment.text) == ("harness", "cancel") for moment in case.timeline):
        yield f"{len(played.cassette.steps) + 3}. Cancel the call once the server has sent all that it will."
    if finding.harm == "bad-request":
        yield "`server.py` does not check requests, so the call may pass. The fault is in the request that it prints."
    if case.timeline:
        yield "## What happened"
        yield fenced("\n".join(_happened(case.timeline)))
    yield "## With ocx"
    yield f"ocx {report.ocx_version} found this ({summary.label(finding)}). `cassette.yaml` holds this case."
    yield fenced(case.reproduce or "")


def _library_steps(played: Played) -> Iterator[str]:
    yield "2. Give the client these settings. The key is made up, and timeouts are in seconds."
    yield fenced(_json({name: value for name, value in played.config.items() if name != "adapter"}))
    for number, step in enumerate(played.cassette.steps, 3):
        after = ", after the earlier messages and the answer to them" if step.continues else ""
        yield f"{number}. Call `{step.op}`" + (f" with this request{after}:" if step.request else ".")
        yield from [fenced(_json(step.request))] if step.request else []
        if step.continues and '"tool_result"' in json.dumps(step.request):
            yield "Give each result the id that the client gave to its call."


def _gateway_steps(played: Played) -> Iterator[str]:
    key = played.config.get("apiKey")
    yield f"2. Start the gateway with its provider at `{URL}`, and this made-up key for it: `{key}`."
    for number, (path, headers, body) in enumerate(played.fronts, 3):
        yield f"{number}. With `GATEWAY` as the gateway's origin, send:"
        options = [word for name, value in headers.items() for word in ("-H", f"{name}: {value}")]
        yield fenced(f'curl -iN "$GATEWAY{path}" {shlex.join([*options, "--data-binary", body.decode()])}')


def _happened(moments: list[Moment]) -> Iterator[str]:
    if (hidden := len(moments) - _SHOWN_MOMENTS) > 0:
        gap = Moment(moments[_SHOWN_MOMENTS // 2].ms, "harness", f"{hidden} lines are left out")
        moments = [*moments[: _SHOWN_MOMENTS // 2], gap, *moments[-_SHOWN_MOMENTS // 2 :]]
    for moment in moments:
        text = _shortened(moment.text.strip().replace("\r", ""))
        yield f"{_SIDES[moment.side]:>6}: " + text.replace("\n", "\n        ")


def _json(value: object) -> str:
    return _shortened(json.dumps(value, ensure_ascii=False))


def _shortened(text: str) -> str:
    return text if len(text) <= _SHOWN_CHARS else f"{text[:_SHOWN_CHARS]}... (cassette.yaml has the rest)"
