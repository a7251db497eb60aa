"""Every `ocx` and `pytest conformance` command line in the manual parses against the real command line."""

import argparse
import re
import shlex
from itertools import groupby

import pytest
import typer

from ocx import cli
from ocx.contract.registry import ALIASES
from ocx.harness.suite import options
from ocx.harness.wires import PROVIDERS


@pytest.fixture(scope="module")
def commands():
    apps = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(typer.Typer, "__call__", lambda app, **_: apps.append(app))
        patch.setattr("sys.argv", ["ocx"])
        cli.main()
    return typer.main.get_command(apps[0]).commands


@pytest.fixture
def problem_with(commands, pytestconfig):
    suite = argparse.ArgumentParser(allow_abbrev=False, exit_on_error=False, add_help=False)
    options.declare(suite.add_argument)

    def parse_suite(arguments):
        given, rest = suite.parse_known_args(arguments)
        for_pytest, unknown = pytestconfig._parser.parse_known_and_unknown_args(rest)
        if not given.cassettes:
            unknown += [name for name in given.provider if name not in {*PROVIDERS, *ALIASES} and not name.isupper()]
        if unknown := unknown + for_pytest.file_or_dir:
            raise ValueError(f"unknown: {unknown}")

    def problem(words):
        name, *arguments = [word for word in words[1:] if word != "--help"] or [None]
        try:
            if name in ("certify", "conformance"):
                parse_suite(arguments)
            elif name and "--help" in words:
                commands[name]
            elif name:
                commands[name].make_context(name, arguments)
        except Exception as error:
            # The reader's files are not here.
            return None if "does not exist" in str(error) else repr(error)

    return problem


def command_lines(script):
    for line in script.replace("\\\n", " ").splitlines():
        if found := re.search(r"(?:^|\$ |[|&;] *|run |=\S* )((?:ocx|pytest conformance) .*)", line.strip()):
            lexer = shlex.shlex(re.sub(r" \d?>+&? ?\S+| < \S+", "", found[1]), posix=True, punctuation_chars=True)
            lexer.whitespace_split = True
            for _, run in groupby(lexer, lambda word: word in ("|", "&", "&&", "||", ";")):
                words = list(run)
                if words[0] == "ocx" or words[:2] == ["pytest", "conformance"]:
                    yield words


@pytest.mark.blocks("sh", "shell", "bash", "console")
def test_command_lines_parse(page, problem_with):
    prompted = [
        line for block in page.blocks("console").values() for line in re.findall(r"(?m)^\$ (?:.*\\\n)*.*", block)
    ]
    scripts = [*page.blocks("sh", "shell", "bash").values(), *prompted]
    problems = {shlex.join(words): problem_with(words) for script in scripts for words in command_lines(script)}
    assert {line: problem for line, problem in problems.items() if problem} == {}


def test_a_command_in_a_sentence_exists_with_its_options(page, commands):
    for span in page.spans:
        if span.type == "code_inline" and (found := re.match(r"ocx ([a-z]+)\b(.*)", span.content)):
            assert found[1] in commands
            known = {flag for each in commands[found[1]].params for flag in (*each.opts, *each.secondary_opts)}
            assert found[1] == "certify" or set(re.findall(r" (--[\w-]+)", found[2])) <= {*known, "--help"}, found[0]


@pytest.mark.parametrize(
    "line",
    [
        "ocx certify --providers cursor",
        "pytest conformance --provider cusror",
        "KEY=k ocx record --port 1 &",
        "ocx rules > r.md && ocx replay a.yaml --prot 1  # serve",
        "$ ocx vanish",
    ],
)
def test_a_wrong_line_is_caught(line, problem_with):
    assert any(problem_with(words) for words in command_lines(line))
