import subprocess
import sys

import pytest

import ocx


def test_undo_removes_only_its_own_factory():
    registry = ocx.ProviderRegistry()
    undo_first = registry.register("acme", lambda config: "first")
    undo_second = registry.register("acme", lambda config: f"second for {config.adapter}")
    undo_first()
    assert registry.create("acme") == "second for acme"
    undo_second()
    assert not registry.has("acme")


def test_an_unknown_kind_lists_the_known_ones():
    with pytest.raises(ocx.AppError, match=r"PROVIDER_NOT_FOUND.*openai-chat"):
        ocx.create({"adapter": "acme"})


def test_entry_points_are_found(tmp_path, monkeypatch):
    (tmp_path / "acme_plugin.py").write_text("def make(config):\n    return config.base_url\n")
    metadata = tmp_path / "acme-1.0.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Name: acme\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text("[ocx.adapters]\nacme = acme_plugin:make\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert "acme" in ocx.registry.kinds()
    assert ocx.create({"adapter": "acme", "baseUrl": "http://127.0.0.1"}) == "http://127.0.0.1"


def test_creating_an_adapter_loads_neither_the_harness_nor_another_adapter():
    script = "import sys, ocx; ocx.create({'preset': 'ollama'}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert {name.split(".")[2] for name in loaded if name.startswith("ocx.adapters.")} == {"openai_chat"}
    assert not [name for name in loaded if name.startswith(("ocx.harness", "ocx.bridge", "pytest"))]


def fails(argument):
    raise RuntimeError


def test_the_highest_priority_tokenizer_wins_and_a_failure_falls_back_to_a_flagged_estimate():
    tokenizers = ocx.TokenizerRegistry()
    tokenizers.register(ocx.Tokenizer("broken-matcher", fails, len, priority=9))
    tokenizers.register(ocx.Tokenizer("low", lambda model: True, lambda text: 1))
    tokenizers.register(ocx.Tokenizer("later-tie", lambda model: True, lambda text: 2))
    undo = tokenizers.register(ocx.Tokenizer("high", lambda model: model == "m", len, priority=5))
    tokenizers.register(ocx.Tokenizer("broken-count", lambda model: model == "x", fails, priority=5))
    assert tokenizers.count("m", "abc") == ocx.TokenCount(3, approximate=False)
    assert tokenizers.count("x", "hello world 12 字") == ocx.TokenCount(5, approximate=True)
    undo()
    assert tokenizers.count("m", "abc").tokens == 1
    with pytest.raises(ValueError, match="id"):
        tokenizers.register(ocx.Tokenizer(" ", fails, fails))


async def test_count_tokens_uses_the_hosted_tokenizers():
    adapter, request = ocx.create({"preset": "ollama"}), ocx.Request("m", [ocx.Message("user", "one two")])
    assert (await adapter.count_tokens(request)).approximate
    undo = ocx.registry.tokenizers.register(ocx.Tokenizer("words", lambda model: True, lambda text: len(text.split())))
    try:
        assert await adapter.count_tokens(request) == ocx.TokenCount(2 + 4, approximate=False)
    finally:
        undo()
