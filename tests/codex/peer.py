"""The real Codex CLI, and a real `ocx serve` for it to talk to. Both live in a scratch folder and stay on loopback."""

import asyncio
import json
import os
import sys
from asyncio.subprocess import DEVNULL, PIPE
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

TOKEN = "bridge-token-for-the-tests"
_CONFIG = """
model_provider = "ocx"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features.plugins = false
features.apps = false

[model_providers.ocx]
name = "ocx"
base_url = "{url}"
env_key = "OCX_BRIDGE_TOKEN"
wire_api = "responses"
{provider_settings}
"""


def binary():
    given = Path(os.environ["OCX_CODEX"]).expanduser().resolve()
    return given / "node_modules" / ".bin" / "codex" if given.is_dir() else given


@asynccontextmanager
async def _process(*command, **options):
    process = await asyncio.create_subprocess_exec(*command, stdin=DEVNULL, stdout=PIPE, **options)
    try:
        async with asyncio.timeout(180):
            yield process
    finally:
        with suppress(ProcessLookupError):
            process.terminate()
        await process.wait()


@asynccontextmanager
async def serving(folder, providers):
    """The URL of `ocx serve` for these providers."""
    path = folder / "ocx.json"
    path.write_text(json.dumps({"providers": providers}))
    command = (sys.executable, "-m", "ocx", "serve", "--config", path, "--port", "0")
    async with _process(*command, env=os.environ | {"OCX_BRIDGE_TOKEN": TOKEN}) as process:
        yield (await process.stdout.readline()).decode().split()[-1]


async def run_codex(folder, url, model, prompt, *options, provider_settings=""):
    home, work = folder / "codex-home", folder / "work"
    home.mkdir(exist_ok=True)
    work.mkdir(exist_ok=True)
    (home / "config.toml").write_text(_CONFIG.format(url=url, provider_settings=provider_settings))
    env = {"PATH": os.environ["PATH"], "HOME": str(home), "CODEX_HOME": str(home), "OCX_BRIDGE_TOKEN": TOKEN}
    command = (binary(), "exec", "--json", "--skip-git-repo-check", "--sandbox", "read-only", "--model", model)
    async with _process(*command, *options, prompt, stderr=PIPE, cwd=work, env=env) as process:
        out, errors = await process.communicate()
    events = [json.loads(line) for line in out.splitlines()]
    items = [event["item"] for event in events if event["type"] == "item.completed"]
    said = [item["text"] for item in items if item["type"] == "agent_message"]
    return SimpleNamespace(status=process.returncode, events=events, said=said, log=(out + errors).decode())
