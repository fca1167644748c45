"""Pickle a user's functions and classes by value, for workers that cannot import them."""

import io
from annotationlib import Format, ForwardRef, get_annotations
from types import FunctionType
from typing import Any, TypeAliasType

import cloudpickle


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Sends as strings the annotations that cloudpickle would fail on.

    It evaluates every annotation, although a name may be imported only under TYPE_CHECKING, and
    it pickles a `type` alias by reference, although a worker cannot import `__main__`.
    """

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, ForwardRef):  # a dataclass field's type; it references a class scope
            return ForwardRef, (value.__forward_arg__,)
        if isinstance(value, TypeAliasType):
            return str, (value.__name__,)
        if not isinstance(value, FunctionType) or _can_evaluate_annotations(value):
            return super().reducer_override(value)
        annotate = value.__annotate__
        value.__annotations__ = get_annotations(value, format=Format.STRING)
        try:
            return super().reducer_override(value)
        finally:
            value.__annotate__ = annotate  # which also discards the strings


def _can_evaluate_annotations(function: FunctionType) -> bool:
    try:
        get_annotations(function)
    except Exception:
        return False
    return True


def pickle_by_value(value: object) -> bytes:
    """Return what `cloudpickle.dumps(value)` would, for `pickle.loads`."""
    buffer = io.BytesIO()
    _Pickler(buffer).dump(value)
    return buffer.getvalue()
