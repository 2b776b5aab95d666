"""Compiling a user's small function of numbers, or saying which line stands in the way."""

from __future__ import annotations

import dis
import linecache
import math
import operator
import re
import threading
import warnings
from collections.abc import Callable, Hashable, Iterator
from pathlib import PurePath
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.core import compiler, compiler_machinery, untyped_passes
from numba.extending import register_jitable
from numba.np.unsafe.ndarray import to_fixed_tuple

from ...core.game.bots import NotCompiled
from ...core.interrupts import uninterrupted

_MOST_DEPTH = 5
#: How the compiler's messages give a file and a line.
_PLACES = (r'File "(.+?)", line (\d+)', r"Raised from (.+?) \((\d+)\)")
#: Compiled code can never be unloaded, so nothing would be gained by forgetting any.
_compiled: dict[Hashable, Any] = {}
_lock = threading.Lock()


@register_jitable  # type: ignore[untyped-decorator]
def _power(base: float, exponent: float) -> float:
    return math.pow(base + 0.0, exponent + 0.0)


@compiler_machinery.register_pass(mutates_CFG=False, analysis_only=False)
class _PowersAsInPython(compiler_machinery.FunctionPass):  # type: ignore[misc]
    """Numba's own `**` makes 2 ** -1 nothing, lets 10 ** 20 overflow, and rounds in its own way."""

    _name = "beanwidgets_powers"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for block in state.func_ir.blocks.values():
            for expression in block.find_exprs():
                is_operator = expression.op in ("binop", "inplace_binop")
                if is_operator and expression.fn in (operator.pow, operator.ipow):
                    expression.op, expression.fn = "binop", _power
        return True


class _Compiler(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.add_pass_after(_PowersAsInPython, untyped_passes.IRProcessing)
        pipeline.finalize()
        return [pipeline]


def _names(code: CodeType) -> Iterator[tuple[str, bool, int]]:
    """Each name that the code reads, whether it is from outside the function, and its line."""
    lines, line = dict(dis.findlinestarts(code)), code.co_firstlineno
    for step in dis.get_instructions(code):
        line = lines.get(step.offset) or line
        if step.opname in ("LOAD_GLOBAL", "LOAD_DEREF", "LOAD_ATTR", "LOAD_METHOD"):
            yield step.argval, step.opname in ("LOAD_GLOBAL", "LOAD_DEREF"), line
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)


def _at_line(code: CodeType, line: int) -> NotCompiled:
    text = linecache.getline(code.co_filename, line).strip()[:120]
    return NotCompiled(f"of line {line}: {text}" if text else f"of line {line}")


def _is_constant(value: object) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_constant, value))
    if isinstance(value, ModuleType):
        return value in (math, np)
    ours = getattr(value, "__module__", None) == "math" or isinstance(value, np.ufunc)
    return ours or value is None or isinstance(value, int | float | str | np.number)


class _Frozen:
    """A function with the outside values that it reads now. The compiler takes those as fixed."""

    def __init__(self, function: FunctionType, depth: int = 0) -> None:
        self.function, code = function, function.__code__
        cells = zip(code.co_freevars, function.__closure__ or (), strict=True)
        outside = {**function.__globals__, **{name: cell.cell_contents for name, cell in cells}}
        self.values: dict[str, Any] = {}
        for name, from_outside, line in _names(code):
            if name in ("random", "print"):
                raise _at_line(code, line)
            if not from_outside or name not in outside:
                continue
            value = outside[name]
            if isinstance(value, FunctionType) and depth < _MOST_DEPTH:
                value = _Frozen(value, depth + 1)
            elif not _is_constant(value):
                raise _at_line(code, line)
            self.values[name] = value
        if not _is_constant(function.__defaults__):
            raise _at_line(code, code.co_firstlineno)

    @property
    def key(self) -> Hashable:
        values = (v.key if isinstance(v, _Frozen) else repr(v) for v in self.values.values())
        return self.function.__code__, repr(self.function.__defaults__), *values

    def codes(self) -> Iterator[CodeType]:
        yield self.function.__code__
        for value in self.values.values():
            if isinstance(value, _Frozen):
                yield from value.codes()

    def jitted(self) -> Any:
        code = self.function.__code__
        values = {n: v.jitted() if isinstance(v, _Frozen) else v for n, v in self.values.items()}
        cells = tuple(CellType(values.get(name)) for name in code.co_freevars)
        outside = {"__name__": __name__, **values}
        copy = FunctionType(code, outside, None, self.function.__defaults__, cells)
        return numba.njit(boundscheck=True, pipeline_class=_Compiler)(copy)


def _blame(frozen: _Frozen, error: Exception) -> NotCompiled:
    places = [found for pattern in _PLACES for found in re.findall(pattern, str(error))]
    for file, line in places:
        for code in frozen.codes():
            if PurePath(file).name == PurePath(code.co_filename).name:
                return _at_line(code, int(line))
    return _at_line(frozen.function.__code__, frozen.function.__code__.co_firstlineno)


def _callback(frozen: _Frozen, example: object, weights: int) -> Any:
    function = frozen.jitted()

    def with_weights(facts: Any, given: Any) -> Any:
        return function(facts, *to_fixed_tuple(given, weights))

    def without(facts: Any, given: Any) -> Any:
        return function(facts)

    call = numba.njit(with_weights if weights else without)

    def caught(facts: Any, given: Any) -> Any:
        try:
            return call(facts, given) + 0.0
        except Exception:
            return math.nan

    return numba.cfunc(numba.float64(numba.typeof(example), numba.float64[::1]))(caught)


def address_of(function: Callable[..., Any], example: object, weights: int) -> int:
    """For `call_for_float`, with a value like `example` and an array of weights. An error is NaN.

    Raises NotCompiled, with the end of a sentence that begins "because".
    """
    if not isinstance(function, FunctionType):
        raise NotCompiled("it is not a plain function, made with def or lambda")
    frozen = _Frozen(function)
    key = frozen.key, weights
    with _lock, uninterrupted():
        if key not in _compiled:
            try:
                with warnings.catch_warnings():
                    warnings.simplefilter("ignore")
                    _compiled[key] = _callback(frozen, example, weights)
            except Exception as error:  # The compiler fails in many ways, and all mean the same.
                _compiled[key] = str(_blame(frozen, error))
    if isinstance(_compiled[key], str):
        raise NotCompiled(_compiled[key])
    return int(_compiled[key].address)


def is_compiled(function: Callable[..., Any], weights: int) -> bool:
    try:
        key = (_Frozen(function).key, weights) if isinstance(function, FunctionType) else None
    except NotCompiled:
        return False
    return not isinstance(_compiled.get(key, ""), str)
