"""pandas, for every `to_frame()`. Import this module only when a frame is asked for."""

from ..interrupts import uninterrupted

with uninterrupted():
    import pandas as pd

__all__ = ["pd"]
