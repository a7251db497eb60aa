"""The manual, parsed. A test that takes `page` runs once for each page, so a new page needs no new test."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]


@dataclass
class Page:
    path: Path

    @cached_property
    def tokens(self):
        return MarkdownIt().enable("table").parse(self.path.read_text("utf-8"))

    @property
    def spans(self):
        return [span for token in self.tokens for span in token.children or ()]

    def blocks(self, *languages):
        """The text of each fenced block, by the number of its first line."""
        fences = (token for token in self.tokens if token.type == "fence")
        return {fence.map[0] + 2: fence.content for fence in fences if fence.info.partition(" ")[0] in languages}


PAGES = [
    Page(path)
    for pattern in ("*.md", "docs/**/*.md", "examples/*.md", "examples/*/*.md", "benchmarks/*.md")
    for path in sorted(ROOT.glob(pattern))
]


def pytest_configure(config):
    config.addinivalue_line("markers", "blocks(*languages): only for the pages that have such a fenced block.")


def pytest_generate_tests(metafunc):
    if "page" in metafunc.fixturenames:
        mark = metafunc.definition.get_closest_marker("blocks")
        pages = [page for page in PAGES if not mark or page.blocks(*mark.args)]
        metafunc.parametrize("page", pages, ids=[page.path.relative_to(ROOT).as_posix() for page in pages])


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def pages():
    return {page.path: page for page in PAGES}
