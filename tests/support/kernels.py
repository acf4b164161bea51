"""Finds every kernel of the engine."""

import importlib
import pkgutil

import tokstudio
from tokstudio.kernels.jit import Kernel


def signatures():
    """The argument types for which each kernel has been compiled or loaded in this process."""
    found = {}
    for layer in ("kernels",):
        package = importlib.import_module(f"{tokstudio.__name__}.{layer}")
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            for name, value in vars(importlib.import_module(module.name)).items():
                if isinstance(value, Kernel) and value._function.__module__ == module.name:
                    found[f"{module.name}.{name}"] = list(value.loaded)
    return found
