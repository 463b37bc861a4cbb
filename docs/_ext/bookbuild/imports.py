"""Importing large libraries into a worker that will keep them."""

import gc
from functools import cache
from importlib import import_module


@cache
def import_for_good(*modules: str) -> None:
    """Their objects live for ever, so spare the collector from them."""
    gc.disable()
    for module in modules:
        import_module(module)
    gc.freeze()
    gc.enable()
