"""One module for each family of filters. Each has a list CASES."""

import importlib
import pkgutil


def all_cases():
    modules = (f"{__name__}.{module.name}" for module in pkgutil.iter_modules(__path__))
    return [case for module in modules for case in importlib.import_module(module).CASES]
