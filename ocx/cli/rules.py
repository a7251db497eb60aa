"""`ocx rules`."""


def rules() -> None:
    """Print the rule reference as Markdown."""
    from ocx.harness.suite.rules_page import as_markdown

    print(as_markdown(), end="")
