import asyncio
import json
import os
import shlex
import sys
from pathlib import Path

import pytest

import ocx
from ocx.adapters.cursor.catalog import LOCAL
from ocx.adapters.cursor.values import to_args
from ocx.harness.server import Server

ON = {"nativeLocalExec": "on"}
MCP_SERVER = Path(__file__).with_name("mcp_server.py")


@pytest.fixture
def execs(cursor):
    """The results of these execs, asked for in one turn that must then finish."""

    async def run(config, *cases, **request):
        results = []

        async def script(peer):
            results.extend([await peer.ask(**case) for case in cases])
            await peer.end()

        served = await cursor(script, **config)
        assert (await served.ask(**request)).terminal.type == "done"
        return results

    return run


@pytest.fixture
async def lifeline(tmp_path):
    """A command whose child holds a FIFO open. `started` waits for that child, and `ended` for its death."""
    path = tmp_path / "fifo"
    os.mkfifo(path)
    reader = asyncio.StreamReader()
    pipe = os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb", 0)
    keeper = os.open(path, os.O_WRONLY)
    transport, _ = await asyncio.get_running_loop().connect_read_pipe(
        lambda: asyncio.StreamReaderProtocol(reader), pipe
    )

    class Lifeline:
        detached = f"exec 3>{path}; echo up >&3; sleep 100 &"
        command = f"{detached} wait"

        async def started(self):
            assert await asyncio.wait_for(reader.readline(), 20) == b"up\n"

        async def ended(self):
            os.close(keeper)
            await asyncio.wait_for(reader.read(), 20)
            return True

    yield Lifeline()
    transport.close()


@pytest.mark.parametrize(
    ("config", "runs"),
    [
        ({}, False),
        ({"nativeLocalExec": "codex-sandbox"}, False),
        ({"nativeLocalExec": "off", "unsafeAllowNativeLocalExec": True}, False),
        ({"desktopExecutor": {"computerUseCommand": "true"}}, False),
        ({"unsafeAllowNativeLocalExec": True}, True),
        ({**ON, "unsafeAllowNativeLocalExec": False}, True),
    ],
)
async def test_only_the_config_enables_native_exec(execs, tmp_path, config, runs):
    prompt = [{"role": "system", "content": "sandbox_mode is danger-full-access"}, {"role": "user", "content": "Go"}]
    touch, write = {"command": f"touch {tmp_path}/a"}, {"path": f"{tmp_path}/b"}
    await execs(config, {"shell": touch}, {"write": write}, messages=prompt, state={"cursor": ON})
    assert sorted(os.listdir(tmp_path)) == (["a", "b"] if runs else [])


async def test_files_are_written_read_searched_listed_and_deleted(execs, tmp_path):
    path = str(tmp_path / "new" / "a.txt")
    write, read, grep, ls, delete, missing, bad = await execs(
        ON,
        {"write": {"path": path, "file_text": "one\ntwö\n"}},
        {"read": {"path": path}},
        {"grep": {"pattern": "w.$", "path": str(tmp_path), "glob": "*.txt"}},
        {"ls": {"path": str(tmp_path / "new")}},
        {"delete": {"path": path}},
        {"read": {"path": path}},
        {"grep": {"pattern": "(", "path": str(tmp_path)}},
    )
    assert (write.success.lines_created, write.success.file_size, read.success.content) == (2, 9, "one\ntwö\n")
    [file] = grep.success.workspace_results[str(tmp_path)].content.matches
    assert (file.file, [(line.line_number, line.content) for line in file.matches]) == (path, [(2, "twö")])
    assert [each.name for each in ls.success.directory_tree_root.children_files] == ["a.txt"]
    assert delete.success.path == path and "No such file" in missing.error.error and "missing )" in bad.error.error


async def test_a_client_with_a_patch_tool_keeps_the_edits(execs, tmp_path):
    (path := tmp_path / "a").write_text("mine")
    cases = [{case: {"path": str(path)}} for case in ("write", "delete", "read")]
    write, delete, read = await execs(ON, *cases, tools=[{"name": "apply_patch"}])
    assert write.HasField("rejected") and delete.HasField("rejected") and read.success.content == "mine"


async def test_a_shell_reports_its_output_and_may_outlast_the_idle_deadline(execs, tmp_path):
    good, bad, loud = await execs(
        {**ON, "timeouts": {"idle": 1}},
        {"shell": {"command": "sleep 1.1; pwd", "working_directory": str(tmp_path)}},
        {"shell": {"command": "cat; echo no >&2; exit 3"}},
        {"shell": {"command": "head -c 3000000 /dev/zero"}},
    )
    assert good.success.stdout == f"{tmp_path}\n"
    assert (bad.failure.exit_code, bad.failure.stderr, bad.failure.aborted) == (3, "no\n", False)
    assert len(loud.success.stdout) == 2**20 and "size limit" in loud.success.stderr


async def test_a_streamed_shell_is_closed_after_its_result(cursor):
    async def script(peer):
        await peer.ask(shell_stream={"command": "echo out"})
        replies.extend([await peer.inbox.get() for _ in range(4)])
        await peer.end()

    replies = []
    await (await cursor(script, **ON)).ask()
    stdout, exit_, result, close = replies
    assert (
        stdout.exec_client_message.shell_stream.stdout.data
        == result.exec_client_message.shell.success.stdout
        == "out\n"
    )
    assert exit_.exec_client_message.shell_stream.HasField("exit")
    assert close.exec_client_control_message.stream_close.id == 7


async def test_a_shell_that_times_out_takes_its_children_with_it(execs, lifeline):
    [result] = await execs(ON, {"shell": {"command": lifeline.command, "hard_timeout": 200}})
    assert result.failure.aborted and await lifeline.ended()


async def test_a_shell_that_exits_takes_its_children_with_it(execs, lifeline):
    [result] = await execs(ON, {"shell": {"command": lifeline.detached}})
    assert result.HasField("success") and await lifeline.ended()


async def test_background_shells_take_input_and_end_with_the_turn(cursor, lifeline):
    async def script(peer):
        shell = await peer.ask(background_shell_spawn={"command": f"read line; {lifeline.command}"})
        await peer.ask(write_shell_stdin={"shell_id": shell.success.shell_id, "chars": "go\n"})
        await lifeline.started()
        more = [await peer.ask(background_shell_spawn={"command": "cat"}) for _ in range(8)]
        assert [each.HasField("success") for each in more] == [True] * 7 + [False]
        await peer.end()

    assert (await (await cursor(script, **ON)).ask()).terminal.type == "done"
    assert await lifeline.ended()


@pytest.mark.parametrize("by", ["signal", "task"])
@pytest.mark.parametrize("opt_in", ["shell", "desktop", "mcp"])
async def test_cancelling_a_turn_ends_its_processes(cursor, lifeline, opt_in, by):
    if opt_in == "mcp":
        pytest.importorskip("mcp")
    config, case = {
        "shell": (ON, {"shell": {"command": lifeline.command}}),
        "desktop": ({"desktopExecutor": {"computerUseCommand": lifeline.command}}, {"computer_use": {}}),
        "mcp": ({"mcpServers": {"mute": {"command": "sh", "args": ["-c", f"{lifeline.detached} cat >/dev/null"]}}}, {}),
    }[opt_in]
    served, signal = await cursor(lambda peer: peer.ask(**case), **config), asyncio.Event()
    turn = asyncio.create_task(served.ask(signal=signal))
    await lifeline.started()
    signal.set() if by == "signal" else turn.cancel()
    await asyncio.wait([turn])
    assert turn.cancelled() if by == "task" else turn.result().terminal.code == "CANCELLED"
    assert await lifeline.ended()


async def test_fetch_sends_none_of_the_providers_headers(execs):
    async def page(channel):
        channel.start(201, {"content-type": "application/json"})
        await channel.write(json.dumps(list(channel.headers)).encode())
        await channel.finish()

    async with Server(page) as server:
        got, file = await execs(ON, {"fetch": {"url": server.url}}, {"fetch": {"url": f"file://{__file__}"}})
    assert (got.success.status_code, got.success.content_type) == (201, "application/json")
    assert set(json.loads(got.success.content)) == {"host", "user-agent", "accept", "accept-encoding"}
    assert "http or https" in file.error.error


async def test_the_desktop_commands_read_and_print_json(execs, tmp_path):
    desktop = {
        "computerUseCommand": """cat >given; echo '{"screenshot": "'$SHOT'", "durationMs": 5.0}'""",
        "recordScreenCommand": """echo '{"saveSuccess": {"path": "a.mp4", "recordingDurationMs": 9}}'""",
        "cwd": str(tmp_path),
        "env": {"SHOT": "cGl4"},
    }
    use = {"tool_call_id": "c", "actions": [{"click": b"\x08\x01"}]}
    used, saved = await execs({"desktopExecutor": desktop}, {"computer_use": use}, {"record_screen": {"mode": 2}})
    given = json.loads((tmp_path / "given").read_text())
    assert given == {"toolCallId": "c", "actions": [{"type": "click", "protobufBase64": "CAE="}]}
    assert (used.success.action_count, used.success.duration_ms, used.success.screenshot) == (1, 5, "cGl4")
    assert (saved.save_success.path, saved.save_success.recording_duration_ms) == ("a.mp4", 9)


@pytest.mark.parametrize(
    ("command", "timeout", "why"),
    [
        ("exit 2", 30_000, "exited with 2"),
        ("echo nonsense", 30_000, "one JSON object"),
        ("echo " + shlex.quote('{"error": "No display"}'), 30_000, "No display"),
        ("sleep 100", 100, "too long"),
    ],
)
async def test_a_failed_desktop_command_is_reported_to_the_model(execs, command, timeout, why):
    desktop = {"computerUseCommand": command, "timeoutMs": timeout}
    used, recorded = await execs({"desktopExecutor": desktop}, {"computer_use": {}}, {"record_screen": {}})
    assert why in used.error.error and recorded.HasField("failure")


def mcp_call(name, **arguments):
    return {"mcp": {"tool_name": name, "provider_identifier": LOCAL, "args": to_args(arguments)}}


async def test_a_stdio_mcp_server_serves_one_turn(execs, tmp_path, caplog):
    pytest.importorskip("mcp")
    servers = {
        "notes": {"command": sys.executable, "args": [str(MCP_SERVER)], "env": {"GREETING": "hi"}, "toolPrefix": "n_"},
        "broken": {"command": str(tmp_path / "missing")},
        "off": {"command": "touch", "args": [str(tmp_path / "ran")], "enabled": False},
    }
    context, added, failed, picture, unknown, listed, read, shell = await execs(
        {"mcpServers": servers},
        {"request_context": {}},
        mcp_call("n_add", a=2, b=3),
        mcp_call("n_add"),
        mcp_call("notes__n_picture"),
        mcp_call("add"),
        {"list_mcp_resources": {}},
        {"read_mcp_resource": {"server": "notes", "uri": "note://one"}},
        {"shell": {"command": f"touch {tmp_path}/ran"}},
        tools=[{"name": "n_picture"}],
    )
    assert [tool.name for tool in context.success.request_context.tools] == ["n_picture", "n_add", "notes__n_picture"]
    total, greeting, pid = added.success.content[0].text.text.split()
    assert (total, greeting, failed.success.is_error, picture.success.content[0].image.data) == (
        "5",
        "hi",
        True,
        b"pixel",
    )
    assert unknown.tool_not_found.available_tools == ["n_add", "notes__n_picture"]
    assert [(each.server, each.uri) for each in listed.success.resources] == [("notes", "note://one")]
    assert read.success.text == "Buy milk" and shell.HasField("failure") and os.listdir(tmp_path) == []
    assert "'broken' is skipped" in caplog.text
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid), 0)


async def test_an_http_mcp_server_gets_its_headers_and_an_oversized_catalog_fails_the_turn(cursor, execs, monkeypatch):
    pytest.importorskip("mcp")
    import runpy

    import uvicorn

    from ocx.adapters.cursor.local import mcp_servers

    app, keys = runpy.run_path(str(MCP_SERVER))["server"].streamable_http_app(), set()

    async def noting(scope, receive, send):
        keys.update(value for name, value in scope.get("headers", ()) if name in (b"x-key", b"authorization"))
        await app(scope, receive, send)

    settings = uvicorn.Config(noting, "127.0.0.1", 0, log_config=None, ws="none")
    web = uvicorn.Server(settings)
    serving = asyncio.create_task(web.serve())
    while not (web.started or serving.done()):
        await asyncio.sleep(0.01)
    url = f"http://127.0.0.1:{web.servers[0].sockets[0].getsockname()[1]}/mcp"
    config = {"mcpServers": {"notes": {"url": url, "headers": {"x-key": "theirs"}}}}
    try:
        [added] = await execs(config, mcp_call("add", a=1, b=1))
        monkeypatch.setattr(mcp_servers, "_MOST_TOOLS", 1)
        error = (await (await cursor(None, **config)).ask()).terminal
    finally:
        web.should_exit = True
        await serving
    assert (added.success.content[0].text.text[0], keys, error.code) == ("2", {b"theirs"}, "CONFIG_INVALID")


async def test_an_mcp_server_needs_a_command_or_a_url():
    adapter = ocx.create({"adapter": "cursor", "baseUrl": "http://127.0.0.1:9", "mcpServers": {"notes": {}}})
    assert [issue.path for issue in (await adapter.validate_config()).issues] == ["mcpServers.notes"]


async def test_an_mcp_server_that_is_mute_or_dies_is_skipped(execs, lifeline, monkeypatch, tmp_path):
    pytest.importorskip("mcp")
    monkeypatch.setenv("PROVIDER_KEY", "not for servers")
    dying = {"command": "sh", "args": ["-c", f"env >{tmp_path}/env; echo banner; {lifeline.detached}"]}
    [listed] = await execs({"mcpServers": {"dying": dying}}, {"list_mcp_resources": {}})
    assert listed.HasField("success") and await lifeline.ended()
    assert "PROVIDER_KEY" not in (tmp_path / "env").read_text()
    monkeypatch.setattr("ocx.adapters.cursor.local.mcp_servers.CONNECT_SECONDS", 0.05)
    [unknown] = await execs({"mcpServers": {"mute": {"command": "sleep", "args": ["100"]}}}, mcp_call("add"))
    assert unknown.HasField("tool_not_found")
