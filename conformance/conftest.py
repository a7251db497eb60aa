"""The suite's options live here, not in an installed plugin, where they would clash with other projects' own."""

from ocx.harness.suite.plugin import Suite, add_options


def pytest_addoption(parser):
    add_options(parser)


def pytest_configure(config):
    # A run for some providers leaves the others' snapshots unused.
    config.option.disable_unused_snapshots = True
    if not config.option.help:
        config.pluginmanager.register(Suite(config), "ocx-suite")
