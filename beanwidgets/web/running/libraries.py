"""Libraries that are fetched and unpacked only when something imports them."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Callable, Collection
from importlib.machinery import ModuleSpec, PathFinder

from ...core.errors import BeanError
from ...core.text.words import tr


class _OnDemand:
    def __init__(self, modules: Collection[str], unpack: Callable[[str], bool]) -> None:
        self._modules, self._unpack = modules, unpack

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in self._modules:
            return None
        if not self._unpack(name):
            raise BeanError(
                tr("A part of this site could not be fetched. Check the connection, and reload.")
            )
        importlib.invalidate_caches()
        return PathFinder.find_spec(name)


def fetch_on_demand(modules: str, unpack: Callable[[str], bool]) -> None:
    """`modules` has spaces between its names. `unpack` puts one on the path, if it can."""
    sys.meta_path.append(_OnDemand(modules.split(), unpack))
