"""Real Ollama and llama.cpp servers with one tiny model, on free loopback ports. All that they keep is in one folder.

`python tests/live/servers.py DIR` installs what DIR lacks, prints the variables that point the live tests at the
servers, and serves until it is interrupted. Installing needs micromamba and huggingface_hub.
"""

import argparse
import os
import secrets
import shlex
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import httpx

MODEL = "smol"
WEIGHTS = "HuggingFaceTB/SmolLM2-135M-Instruct"
START_SECONDS = 120
# More threads spin while they wait for each other, which is slower on a busy machine.
THREADS = 1
CONTEXT = 4096

# The model's own template ignores tools. From this one llama.cpp derives a grammar that forces a well-formed call.
TOOL_TEMPLATE = r"""
{%- if tools %}
  {{- '<|im_start|>system\nYou can call these functions:\n<tools>\n' }}
  {%- for tool in tools %}{{ tool | tojson }}{{ '\n' }}{% endfor %}
  {{- '</tools>\nTo call one, answer:\n' }}
  {{- '<tool_call>\n{"name": <name>, "arguments": <object>}\n</tool_call><|im_end|>\n' }}
{%- endif %}
{%- for message in messages %}
  {%- if message.role == 'tool' %}
    {{- '<|im_start|>user\n<tool_response>\n' + message.content + '\n</tool_response>' }}
  {%- else %}
    {{- '<|im_start|>' + message.role + '\n' + (message.content or '') }}
    {%- for call in message.tool_calls or [] %}
      {{- '<tool_call>\n{"name": "' + call.function.name + '", "arguments": ' }}
      {{- call.function.arguments | tojson }}
      {{- '}\n</tool_call>' }}
    {%- endfor %}
  {%- endif %}
  {{- '<|im_end|>\n' }}
{%- endfor %}
{%- if add_generation_prompt %}{{ '<|im_start|>assistant\n' }}{% endif %}
""".strip()

# Ollama has no such grammar, and refuses tools unless the template shows a call. This one also gives examples.
OLLAMA_TEMPLATE = """{{ if .Tools }}<|im_start|>system
Answer with a call to one of these functions:
{{ range .Tools }}{{ .Function }}
{{ end }}<|im_end|>
<|im_start|>user
Call get_time with city Oslo.<|im_end|>
<|im_start|>assistant
{"name": "get_time", "arguments": {"city": "Oslo"}}<|im_end|>
<|im_start|>user
Call find_book with title Emma.<|im_end|>
<|im_start|>assistant
{"name": "find_book", "arguments": {"title": "Emma"}}<|im_end|>
{{ end }}{{ range .Messages }}<|im_start|>{{ if eq .Role "tool" }}user{{ else }}{{ .Role }}{{ end }}
{{ .Content }}{{ if .ToolCalls }}{{ range .ToolCalls -}}
{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}
{{- end }}{{ end }}<|im_end|>
{{ end }}<|im_start|>assistant
"""

MODELFILE = f'''FROM ./{MODEL}
PARAMETER num_thread {THREADS}
PARAMETER num_ctx {CONTEXT}
PARAMETER stop <|im_end|>
TEMPLATE """{OLLAMA_TEMPLATE}"""
'''


@dataclass
class Server:
    url: str
    """The origin, with no path."""
    key: str | None = None
    model: str = MODEL
    source: str = ""
    """The program and its version, as a cassette names them."""
    process: subprocess.Popen | None = field(default=None, repr=False)

    def get(self, path):
        headers = {"authorization": f"Bearer {self.key}"} if self.key else {}
        return httpx.get(self.url + path, headers=headers, timeout=30, trust_env=False).raise_for_status().json()

    def stop(self):
        """End the server and its model runner. One that was already running is not ours to end."""
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None


def running_ollama(url):
    server = Server(url.rstrip("/"))
    server.source = f"Ollama {server.get('/api/version')['version']}"
    return server


def running_llama_cpp(url, key):
    server = Server(url.rstrip("/"), key)
    server.source = f"llama.cpp {server.get('/props')['build_info']}"
    return server


@contextmanager
def serve_ollama(folder):
    program = _install(folder / "ollama", "ollama", "ollama")
    address = f"127.0.0.1:{_free_port()}"
    environment = os.environ | {
        "HOME": str(folder),  # Ollama writes a key pair there.
        "OLLAMA_HOST": address,
        "OLLAMA_MODELS": str(folder / "models"),
        "OLLAMA_NO_CLOUD": "1",
        "OLLAMA_NOPRUNE": "1",  # Another server may be importing into the same folder.
        "OLLAMA_KEEP_ALIVE": "-1",
    }
    log = folder / "ollama.log"
    with _serve([program, "serve"], environment, log, lambda: running_ollama(f"http://{address}")) as server:
        if not _is_imported(folder):
            _import_model(folder, program, environment)
        yield server


@contextmanager
def serve_llama_cpp(folder):
    # Each program has its own environment, because their ggml libraries clash.
    program = _install(folder / "llama", "llama.cpp", "llama-server")
    gguf = folder / f"{MODEL}-q8.gguf"
    if not gguf.exists():
        _quantize(folder, program.with_name("llama-quantize"), gguf)
    port, key = _free_port(), f"sk-live-{secrets.token_hex(16)}"
    options = {
        "--model": gguf,
        "--alias": MODEL,
        "--host": "127.0.0.1",
        "--port": port,
        "--api-key": key,
        "--ctx-size": CONTEXT,
        "--threads": THREADS,
        "--poll": 0,
        "--chat-template": TOOL_TEMPLATE,
    }
    command = [program, "--jinja", *(str(word) for option in options.items() for word in option)]
    environment = os.environ | {"OMP_NUM_THREADS": str(THREADS), "MKL_NUM_THREADS": str(THREADS)}
    log = folder / "llama.log"
    with _serve(command, environment, log, lambda: running_llama_cpp(f"http://127.0.0.1:{port}", key)) as server:
        yield server


def _install(prefix, package, name):
    program = prefix / "bin" / name
    if not program.exists():
        if not shutil.which("micromamba"):
            raise RuntimeError(f"{program} is missing. Put micromamba on PATH to have it installed.")
        command = ["micromamba", "create", "-qy", "-p", prefix, "-c", "conda-forge", f"{package}=*=cpu*"]
        subprocess.run(command, check=True, stdout=2)
    return program


def _is_imported(folder):
    receipt = folder / "Modelfile.imported"
    return receipt.exists() and receipt.read_text() == MODELFILE


def _import_model(folder, program, environment):
    from huggingface_hub import snapshot_download

    snapshot_download(WEIGHTS, local_dir=folder / MODEL, allow_patterns=["*.json", "*.safetensors", "merges.txt"])
    recipe = folder / "Modelfile"
    recipe.write_text(MODELFILE)
    subprocess.run([program, "create", MODEL, "-f", recipe], env=environment, check=True, stdout=2)
    recipe.replace(folder / "Modelfile.imported")


def _quantize(folder, program, gguf):
    """This build of llama.cpp is five times faster on 8-bit weights than on Ollama's 16-bit ones."""
    if not _is_imported(folder):
        with serve_ollama(folder):  # It converts the weights to GGUF.
            pass
    converted = max((folder / "models" / "blobs").iterdir(), key=lambda blob: blob.stat().st_size)
    draft = gguf.with_suffix(".part")
    subprocess.run([program, converted, draft, "Q8_0"], check=True, stdout=2)
    draft.replace(gguf)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def _serve(command, environment, log, identify):
    with log.open("ab") as output:
        process = subprocess.Popen(
            command, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True
        )
    server = Server("", process=process)
    try:
        deadline = time.monotonic() + START_SECONDS
        while not server.url:
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{command[0]} did not start. See {log}.")
            time.sleep(0.25)
            with suppress(httpx.HTTPError):
                server = replace(identify(), process=process)
        yield server
    finally:
        server.stop()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", metavar="DIR", type=Path, help="where the programs and the model are kept")
    folder = parser.parse_args().folder.resolve()
    for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, signal.default_int_handler)
    with suppress(KeyboardInterrupt), serve_ollama(folder) as ollama, serve_llama_cpp(folder) as llama_cpp:
        variables = {"DIR": folder, "OLLAMA": ollama.url, "LLAMA_CPP": llama_cpp.url, "KEY": llama_cpp.key}
        for name, value in variables.items():
            print(f"export OCX_LIVE_{name}={shlex.quote(str(value))}", flush=True)
        signal.pause()


if __name__ == "__main__":
    main()
