"""The suite's options live here, not in an installed plugin, where they would clash with other projects' own."""

import pytest

from ocx.harness.suite import options, session


def pytest_addoption(parser):
    options.declare(parser.getgroup("ocx", "adapter conformance").addoption)
    if pytest.version_tuple < (8, 4):
        # pytest.ini gives this option. An older pytest obeys only the variable, which `ocx certify` sets.
        parser.addoption("--disable-plugin-autoload", action="store_true", help="Set PYTEST_DISABLE_PLUGIN_AUTOLOAD=1.")


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    session.choose_workers(config)


def pytest_configure(config):
    if not config.option.help:
        session.configure(config)
