"""`ocx rules`."""


def rules() -> None:
    """Print the rule reference as Markdown."""
    from ocx.harness.suite.reference import as_markdown

    print(as_markdown(), end="")
