"""How functions are compiled by Numba, and where the machine code is kept."""

import ast
import contextlib
import functools
import hashlib
import inspect
import mmap
import os
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, cast

import numba
import numpy as np
import platformdirs
from llvmlite.ir import FunctionType
from numba.core import cgutils
from numba.core.dispatcher import Dispatcher
from numba.core.errors import NumbaError
from numba.core.types import BooleanLiteral, IntegerLiteral
from numba.extending import intrinsic
from numpy.typing import NDArray

from push_gp.code_cache import CodeFiles

# Compiled code never allocates, so it goes without reference counts. There is no fastmath, which
# would make results depend on the processor.
OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}

_OWN_PACKAGES = {"push_gp", "worlds", "sandbox"}
_entry_points: dict[object, Any] = {}


def helper[F: Callable[..., Any]](function: F) -> F:
    """Compile a function that only compiled code calls."""
    return _callee(function, forceinline=False)  # left unsaid, it is inherited from a caller


def inline[F: Callable[..., Any]](function: F) -> F:
    """Compile a small function into each of its compiled callers."""
    return _callee(function, forceinline=True)


def _callee[F: Callable[..., Any]](function: F, forceinline: bool) -> F:
    """Compile it once for each kind of argument, where Numba would for each constant."""
    compiled = numba.njit(no_cpython_wrapper=True, forceinline=forceinline, **OPTIONS)(function)
    compile_for = compiled.get_call_template

    def template(kinds: Sequence[Any], named: Any) -> Any:
        with contextlib.suppress(NumbaError):  # it may need the constant, to index a mixed tuple
            return compile_for([*map(_variable, kinds)], named)
        return compile_for(kinds, named)

    compiled.get_call_template = template
    return cast(F, compiled)


def _variable(kind: Any) -> Any:
    return kind.literal_type if isinstance(kind, IntegerLiteral | BooleanLiteral) else kind


def kernel[F: Callable[..., Any]](function: F) -> F:
    """Compile a function that Python calls, and keep the machine code on disk.

    Numba notices edits only to the function's own file, so the folder is named by a hash of that
    file and of every source it imports.
    """
    usual, folder = numba.config.CACHE_DIR, cache_folder() / _source_hash(function.__module__)
    numba.config.CACHE_DIR = str(folder)
    try:
        compiled = numba.njit(cache=True, **OPTIONS)(function)
    finally:
        numba.config.CACHE_DIR = usual
    compiled._cache._cache_file = CodeFiles(folder, f"{function.__module__}.{function.__name__}")
    # Its `load_overload` first loads the whole compiler, which code from the disk has no use for.
    compiled._cache.load_overload = compiled._cache._load_overload
    return cast(F, compiled)


class KernelMethod:
    """A kernel as a method, which is given its object's `state`. `bound` sees through it."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def __get__(self, owner: Any, _class: Any = None) -> Any:
        return self if owner is None else functools.partial(self._function, owner.state)

    def __call__(self, owner: Any, *arguments: Any) -> Any:
        return self._function(owner.state, *arguments)


def bound[T](
    function: Callable[..., T], *arguments: Any, then: Sequence[Any] = ()
) -> Callable[..., T]:
    """As `functools.partial`, for what is called on every tick.

    Numba takes three times as long to choose a kernel's code by its arguments' types as to call
    it, so this chooses once. Later arguments go unchecked, and must have the types of `then`.
    """
    if isinstance(function, functools.partial) and not function.keywords:
        return bound(function.func, *function.args, *arguments, then=then)
    if isinstance(function, Dispatcher):
        given = (*arguments, *then)
        key = (function, *map(_type_of, given))
        if key not in _entry_points:
            _entry_points[key] = function.compile(tuple(map(numba.typeof, given)))
        function = _entry_points[key]
    return functools.partial(function, *arguments)


def _type_of(value: Any) -> object:
    """As `numba.typeof`, in a hundredth of the time for an array of a large record."""
    if isinstance(value, np.ndarray):
        return value.dtype, value.ndim, value.flags.num
    return numba.typeof(value)


def switch(
    cases: Sequence[Any], guard: Any = None, sinks: Sequence[Any] = ()
) -> Callable[..., None]:
    """Make `call(index, arguments)`, which jumps straight to the compiled function `cases[index]`.

    A case takes as many of the tuple of arguments as it has parameters without defaults. It is
    skipped unless `guard(index, first_argument)` holds; the guard sees a constant index, so what it
    looks up by that index costs nothing at run time. If there are sinks, each is handed what its
    case returns: `sinks[index](index, result, last_argument)`.
    """

    @intrinsic
    def call(typing: Any, index: Any, arguments: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, values: Any) -> None:
            def invoke(function: Any, kinds: Sequence[Any], operands: Sequence[Any]) -> Any:
                parameters = inspect.signature(function.py_func).parameters.values()
                arity = sum(each.default is each.empty for each in parameters)
                kind = numba.typeof(function)
                signature = kind.get_call_type(typing, tuple(kinds[:arity]), {})
                given = [*operands[:arity], *map(context.get_constant_null, signature.args[arity:])]
                return signature.return_type, context.get_function(kind, signature)(builder, given)

            operands = cgutils.unpack_tuple(builder, values[1])
            done = builder.append_basic_block("done")
            table = builder.switch(values[0], done)
            for number, case in enumerate(cases):
                constant = context.get_constant(index, number)
                block = builder.append_basic_block(f"case.{number}")
                table.add_case(constant, block)
                builder.position_at_end(block)
                allowed = cgutils.true_bit
                if guard is not None:
                    _, allowed = invoke(guard, [index, *arguments], [constant, *operands])
                with builder.if_then(allowed):
                    kind, result = invoke(case, list(arguments), operands)
                    if sinks:
                        given = [constant, result, operands[-1]]
                        invoke(sinks[number], [index, kind, arguments[-1]], given)
                builder.branch(done)
            builder.position_at_end(done)

        return numba.void(index, arguments), generate

    return cast(Callable[..., None], call)


@intrinsic
def usually(_typing: Any, condition: Any) -> Any:
    """The condition itself. Told that it holds, the compiler does not work out both branches."""

    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        bit = cgutils.bool_t
        expect = builder.module.declare_intrinsic(
            "llvm.expect", [bit], FunctionType(bit, [bit] * 2)
        )
        return builder.call(expect, [values[0], cgutils.true_bit])

    return numba.boolean(numba.boolean), generate


def blank_record(dtype: np.dtype[np.void]) -> NDArray[np.void]:
    """A record of zeros, as an array of one: Numba takes arrays faster than records.

    It may be large, since only the pages that are touched cost anything. NumPy's own allocator
    would ask for huge pages, which are slow to clear.
    """
    return np.frombuffer(mmap.mmap(-1, dtype.itemsize, access=mmap.ACCESS_COPY), dtype)


@functools.cache
def cache_folder() -> Path:
    """`$EVOPITCH_CACHE` or the user's cache folder; a temporary one where that is read-only."""
    folder = Path(os.environ.get("EVOPITCH_CACHE") or platformdirs.user_cache_dir("evopitch"))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return Path(_temporary_folder().name)
    return folder


@functools.cache
def _temporary_folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="evopitch-")


def _source_hash(module: str) -> str:
    packages = _OWN_PACKAGES | {module.partition(".")[0]}
    sources: dict[str, bytes] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        path = getattr(sys.modules.get(name), "__file__", None)
        if path and name not in sources and name.partition(".")[0] in packages:
            sources[name], imports = _read_source(path)
            waiting += imports
    return hashlib.sha256(b"".join(sources[name] for name in sorted(sources))).hexdigest()[:16]


@functools.cache
def _read_source(path: str) -> tuple[bytes, list[str]]:
    """A module's text, and the dotted names that it imports at its top level."""
    source = Path(path).read_bytes()
    imports: list[str] = []
    for node in ast.parse(source).body:
        if isinstance(node, ast.Import):
            imports += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            imports += [f"{node.module}", *(f"{node.module}.{alias.name}" for alias in node.names)]
    return source, imports
