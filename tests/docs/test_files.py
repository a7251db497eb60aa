"""The files that the manual shows are read by the code that reads a user's."""

import json
import subprocess
import sys
import tomllib

import msgspec
import pytest

import ocx
from ocx.adapters.config_file import read_providers
from ocx.contract.parsing import convert
from ocx.harness.cassette import storage
from ocx.harness.cassette.yaml import load_yaml
from ocx.harness.wires import PROVIDERS

CONFIG_KEYS = {field.encode_name for field in msgspec.structs.fields(ocx.ProviderConfig)}


@pytest.mark.blocks("toml", "json", "jsonl")
def test_configs_load(page, tmp_path):
    for text in page.blocks("jsonl").values():
        msgspec.json.Decoder().decode_lines(text)
    for ending, parse in {"toml": tomllib.loads, "json": json.loads}.items():
        for line, text in page.blocks(ending).items():
            document = parse(text)
            if not isinstance(document, dict) or isinstance(document.get("project"), dict):
                continue  # Not ours, or a pyproject.toml.
            if "providers" in document and "certified" not in document and "protocol" not in document:
                path = tmp_path / f"line-{line}.{ending}"
                path.write_text(text, "utf-8")
                assert [ocx.create(config) for config in read_providers(path).values()]
            elif 2 * len(CONFIG_KEYS & set(document)) >= len(document):
                convert(document, ocx.ProviderConfig)


def test_cassettes_load_and_pass(pages, tmp_path):
    folder, cases = tmp_path / "manual", set()
    folder.mkdir()
    for page in pages.values():
        for line, text in page.blocks("yaml", "yml").items():
            if {"version", "exchanges"} <= set(load_yaml(text.encode())):
                path = tmp_path / f"{page.path.stem}-line-{line}.yaml"
                path.write_text(text, "utf-8")
                cassette = storage.load(path)
                if cassette.steps and cassette.provider in PROVIDERS:
                    cases.add(f"{cassette.provider}/answer.as-expected/manual/{path.stem}")
                    path.rename(folder / path.name)
    command = [sys.executable, "-m", "ocx", "certify", "--cassettes=manual", "-k", "manual/", "--report=r.json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    report = json.loads((tmp_path / "r.json").read_text())
    assert cases and cases <= {case["id"] for case in report["cases"] if case["outcome"] == "passed"}
