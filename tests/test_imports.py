"""What import-linter's layers cannot see."""

from graphlib import TopologicalSorter
from inspect import isclass, isfunction

import grimp
import pytest

import ocx
from ocx.adapters import BUILT_IN
from ocx.harness import kit
from ocx.harness.wires import PROVIDERS


def test_no_module_is_in_an_import_cycle():
    """Imports inside functions and those for type checking count too. A `CycleError` names the modules."""
    graph = grimp.build_graph("ocx", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "ocx.harness.kit.wire" in list(TopologicalSorter(imports).static_order())


def test_each_reference_adapter_has_a_kit():
    assert set(PROVIDERS) == set(BUILT_IN)


@pytest.mark.parametrize("namespace", [ocx, kit])
def test_each_public_class_and_function_has_its_own_docstring(namespace):
    public = {name: getattr(namespace, name) for name in namespace.__all__}
    assert [name for name, each in public.items() if (isclass(each) or isfunction(each)) and not each.__doc__] == []
