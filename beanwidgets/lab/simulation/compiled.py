"""Numba itself, and the compiled forms of the generator and of bit counting."""

from __future__ import annotations

import hashlib
import sys
import threading
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, event
from numba.extending import intrinsic

from ...core import random
from ...core.interrupts import uninterrupted
from ...core.text.words import shown, tr

F = TypeVar("F", bound=Callable[..., Any])

if numba.config.DISABLE_JIT:
    raise ImportError("Numba is switched off")

_QUIET_SECONDS = 1.5
_STEP = np.uint64(random.STEP)
_ONE = np.uint64(1)
#: Kernels allocate nothing, so reference counting (`_nrt`) is left out.
_PLAIN = {"error_model": "numpy", "_nrt": False}
_INNER = {**_PLAIN, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}


class _SaysWhy(event.Listener):  # type: ignore[misc]
    """Once our code has been compiling for a while, says so. Loading from disk is no such event."""

    def __init__(self) -> None:
        self._depth, self._began, self._ended, self._has_said = 0, 0.0, 0.0, False

    def on_start(self, compiling: Any) -> None:
        now = time.monotonic()
        if not self._depth and now > self._ended + _QUIET_SECONDS:
            self._began = now
        self._depth += 1
        is_ours = compiling.data["dispatcher"].py_func.__module__.startswith("beanwidgets.")
        if is_ours and not self._has_said and now > self._began + _QUIET_SECONDS:
            self._has_said = True
            words = tr(
                "Compiling this game, so that it plays hundreds of times faster. That can take "
                "half a minute, and is mostly needed only once after installing."
            )
            # A notebook would show the other stream in red, like an error.
            print(shown(words), file=sys.stdout if "ipykernel" in sys.modules else sys.stderr)

    def on_end(self, compiling: Any) -> None:
        self._depth, self._ended = self._depth - 1, time.monotonic()


event.register("numba:compile", _SaysWhy())


@cache
def _fingerprint() -> str:
    """Changes with any file from which a kernel could take a helper or a constant."""
    package, digest = Path(__file__).parents[2], hashlib.sha256()
    for file in sorted(package.rglob("*.py")):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:12]


def kernel(function: F) -> F:
    """Compile on first call, and keep the result on disk if there is anywhere to write it."""
    # Numba watches only the kernel's own file, but files its cache under the kernel's name.
    function.__qualname__ += f"_{_fingerprint()}"
    try:
        compiled = numba.njit(cache=True, nogil=True, **_PLAIN)(function)
    except (RuntimeError, OSError):
        compiled = numba.njit(nogil=True, **_PLAIN)(function)
    return cast(F, compiled)


def helper(function: F) -> F:
    """Part of a kernel, copied into each place that calls it."""
    return cast(F, numba.njit(forceinline=True, **_INNER)(function))


def step(function: F) -> F:
    """A helper too long to copy: that would slow the compiler, and gain nothing."""
    return cast(F, numba.njit(**_INNER)(function))


class Callback:
    """A function that kernels call by its address, so it is compiled only if it is needed."""

    def __init__(self, function: Callable[..., int]) -> None:
        function.__qualname__ += f"_{_fingerprint()}"
        self._function, self._lock = function, threading.Lock()
        self._compiled: Any = None

    @property
    def is_warm(self) -> bool:
        return self._compiled is not None

    def address(self, *examples: object) -> int:
        """For `call_for_int`, with arguments of the same types as these."""
        with self._lock, uninterrupted():
            if self._compiled is None:
                signature = numba.int64(*map(numba.typeof, examples))
                try:
                    self._compiled = numba.cfunc(signature, cache=True, **_PLAIN)(self._function)
                except (RuntimeError, OSError):
                    self._compiled = numba.cfunc(signature, **_PLAIN)(self._function)
        return int(self._compiled.address)


def _caller(returns: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        arguments = cgutils.unpack_tuple(builder, given[1])
        kind = ir.FunctionType(context.get_value_type(returns), [each.type for each in arguments])
        return builder.call(builder.inttoptr(given[0], kind.as_pointer()), arguments)

    def typed(typing_context: object, address: object, arguments: object) -> Any:
        return returns(numba.int64, arguments), emit

    return intrinsic(typed)


#: Each calls the compiled function at an address, with a tuple of arguments.
call_for_int: Callable[[int, tuple[object, ...]], int] = _caller(numba.int64)
call_for_float: Callable[[int, tuple[object, ...]], float] = _caller(numba.float64)


def _instruction(emit: Callable[[Any, Any, Any], Any]) -> Callable[[int], int]:
    def typed(typing_context: object, x: object) -> Any:
        return numba.int64(numba.int64), lambda context, builder, _, args: emit(
            context, builder, *args
        )

    return cast(Callable[[int], int], intrinsic(typed))


ones = _instruction(lambda context, builder, x: builder.ctpop(x))
lowest = _instruction(
    lambda context, builder, x: builder.cttz(x, context.get_constant(numba.boolean, 0))
)


@helper
def nth_bit(bits: int, n: int, half: int) -> int:
    """The place of the nth set bit, without branches. `half` is half of the bits' width."""
    place = 0
    while half:
        low = ones(bits >> place & (1 << half) - 1)
        skip = -int(n >= low)
        place += half & skip
        n -= low & skip
        half >>= 1
    return place


@helper
def _mix(x: Any) -> Any:
    x = (x ^ x >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    x = (x ^ x >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return x ^ x >> np.uint64(31)


@helper
def stream(seed: Any, number: int) -> Any:
    return _mix(_mix(np.uint64(seed) + _STEP) + np.uint64(number) * _STEP)


@helper
def draw(key: Any, index: int) -> Any:
    return np.int64(_mix(key + (np.uint64(index) + _ONE) * _STEP) >> np.uint64(11))


@helper
def below(number: int, bound: int) -> int:
    """Exact for a bound under 1024, where the product still fits."""
    return number * bound >> 53
