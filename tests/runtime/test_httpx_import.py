import subprocess
import sys

PROGRAM = """
import sys, ocx
ocx.create({"adapter": "openai-chat", "baseUrl": "http://127.0.0.1:9"})
assert not {"rich", "click", "pygments", "aiohttp", "ocx.harness"} & sys.modules.keys()
import httpx
httpx.main(["--help"])
"""


def test_an_adapter_loads_no_command_line_and_that_of_httpx_still_works():
    run = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert "--follow-redirects" in run.stdout
