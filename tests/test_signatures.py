"""Public signatures can be inspected, although annotations are evaluated only on demand."""

import importlib
import inspect

import pytest

PUBLIC_MODULES = ["sandbox", "sandbox.env", "sandbox.look", "sandbox.plain", "push_gp", "worlds"]


@pytest.mark.parametrize("module_name", PUBLIC_MODULES)
def test_every_public_function_and_method_has_a_signature(module_name):
    module = importlib.import_module(module_name)
    values = [value for name, value in inspect.getmembers(module) if not name.startswith("_")]
    methods = [
        method for value in values if inspect.isclass(value) for method in vars(value).values()
    ]
    signatures = list(map(inspect.signature, filter(inspect.isfunction, values + methods)))
    assert signatures
