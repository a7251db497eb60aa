"""Starts a Python library's driver, in an interpreter that may not have ocx: `python start.py SPEC_JSON`."""

import importlib
import os
import sys
from types import ModuleType

if __name__ == "__main__":
    # The drivers become a package with no parent, so that nothing of ocx is imported.
    package = sys.modules["ocx_drivers"] = ModuleType("ocx_drivers")
    package.__path__ = [os.path.join(os.path.dirname(os.path.abspath(__file__)), "drivers")]
    # As with `python -m`, a module in the working folder can be named.
    sys.path.insert(0, os.getcwd())
    importlib.import_module("ocx_drivers.main").main(sys.argv[1])
