"""The bots that have a twin in the kernel."""

from __future__ import annotations

from .built_in import Expert, Forgetful, Perfect, Prompted, Random, Wizard
from .rated import Rated

#: The kernel plays these, and no subclass of them.
COMPILED = (Random, Forgetful, Perfect, Prompted, Expert, Wizard, Rated)
