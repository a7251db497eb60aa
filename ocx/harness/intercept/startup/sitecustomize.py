"""Python runs this at start-up, since ocx puts its folder on PYTHONPATH. Some clients read no proxy variable."""

import json
import os
import runpy
import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec

_HERE = os.path.dirname(__file__)


def _divert() -> None:
    settings = json.loads(os.environ["OCX_INTERCEPT"])
    sockets = runpy.run_path(os.path.join(os.path.dirname(_HERE), "sockets.py"), run_name="ocx_sockets")
    hosts = sockets["Hosts"](settings["localPorts"], settings["ignored"])
    sockets["Diversion"](settings["port"], settings["authority"], hosts.catches).install()


def _run_the_one_that_this_hides() -> None:
    sys.path[:] = [each for each in sys.path if each != _HERE]
    spec = PathFinder.find_spec("sitecustomize")
    if spec and spec.loader:
        sys.modules["sitecustomize"] = module = module_from_spec(spec)
        spec.loader.exec_module(module)


try:
    _run_the_one_that_this_hides()
finally:
    if "OCX_INTERCEPT" in os.environ:
        _divert()
