"""What a page points at exists: files, headings, and the cases and tests under "Checked by"."""

import re
from collections import Counter
from fnmatch import filter as matching
from urllib.parse import unquote, urlsplit

import pytest

from ocx.harness.suite.rules_page import all_rules


def anchors(page):
    """As GitHub makes them."""
    seen = Counter()
    for opening, heading in zip(page.tokens, page.tokens[1:], strict=False):
        if opening.type == "heading_open":
            words = "".join(span.content for span in heading.children)
            slug = re.sub(r"[^\w\- ]", "", words.lower()).replace(" ", "-")
            yield f"{slug}-{seen[slug]}" if seen[slug] else slug
            seen[slug] += 1


def test_links_resolve(page, pages, root):
    def resolves(link):
        target = (page.path.parent / unquote(link.path)).resolve() if link.path else page.path
        has_anchor = not link.fragment or target not in pages or unquote(link.fragment) in anchors(pages[target])
        return target.exists() and target.is_relative_to(root) and has_anchor

    links = [urlsplit(address) for span in page.spans if (address := span.attrs.get("href") or span.attrs.get("src"))]
    assert [link.geturl() for link in links if not link.scheme and not resolves(link)] == []


def checked_by(page):
    """The names, in code spans, in each column with that heading."""
    wanted = column = None
    for opening, token in zip(page.tokens, page.tokens[1:], strict=False):
        if opening.type == "table_open":
            wanted = None
        elif opening.type == "tr_open":
            column = 0
        elif opening.type in ("th_open", "td_open"):
            column += 1
            if opening.type == "th_open" and token.content == "Checked by":
                wanted = column
            elif column == wanted:
                yield from (span.content for span in token.children if span.type == "code_inline")


@pytest.fixture(scope="module")
def checks(root):
    """Every name that a check goes by, with the file that holds it."""
    found = [(rule.id, None) for rule in all_rules()]
    for path in root.glob("cassettes/**/*.yaml"):
        place = path.relative_to(root).as_posix()
        found += [(name, place) for name in (path.stem, f"{path.parent.name}/{path.stem}", path.name, place)]
    for path in [*root.glob("tests/**/test_*.py"), *root.glob("conformance/test_*.py")]:
        parts = path.relative_to(root).parts
        spellings = ["/".join(parts[start:]) for start in range(len(parts))]
        found += [(name, spellings[0]) for name in [*spellings, "/".join(parts[:-1]), "/".join(parts[:-1]) + "/"]]
        for test in re.findall(r"def (test_\w+)", path.read_text("utf-8")):
            found += [(test, None), *((f"{file}::{test}", None) for file in spellings)]
    return found


def test_each_check_that_a_table_names_exists(page, checks, root):
    provider = page.path.stem if (root / "cassettes" / page.path.stem).is_dir() else ""
    # On a provider's page a bare name is that provider's own: each has a `text` and a `test_request.py`.
    names = {name for name, place in checks if not place or "/" in name or provider in place.replace("_", "-")}
    # What has a space is a command, and `@` begins a variant of a wire.
    named = [name for name in checked_by(page) if not re.search(r" |^@", name)]
    assert [name for name in named if name not in names and not matching(names, name)] == []


def test_each_providers_page_has_such_a_table(pages, root):
    described = [page for path, page in pages.items() if path.parent.name == "providers" and path.stem != "README"]
    assert described and [page.path.name for page in described if not any(checked_by(page))] == []
