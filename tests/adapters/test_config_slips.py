"""Config files as people mistype them: the error names the cause."""

import pytest

from ocx.adapters.config_file import read_providers
from ocx.contract.errors import AppError


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("a.json", '{\n  // mine\n  "providers": {}\n}', "line 2.*no comments"),
        ("a.json", '{\n  "providers": {},\n}', "comma before"),
        ("a.json", '{"providers": {"a": {"baseUrl": "http://h" "b": 1}}}', r"line 1 column \d+ \(char \d+\)$"),
        ("a.json", " \n", "is empty"),
        ("a.toml", '[providers.a]\npreset =\xa0"groq"', "line 2.*no-break space"),
        ("a.toml", "[providers.a]\npreset = “groq”", "line 2.*curly quotes"),
        ("a.toml", "```toml\n[providers.a]\n```", "Markdown fence"),
    ],
)
def test_a_slip_is_named(tmp_path, name, text, said):
    (tmp_path / name).write_text(text, "utf-8")
    with pytest.raises(AppError, match=said):
        read_providers(tmp_path / name)
