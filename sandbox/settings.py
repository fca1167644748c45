"""Settings: typed sections, named with dots, and filled from layers of sources."""

import functools
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, NamedTuple

import numpy as np
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    ValidationError,
    ValidationInfo,
    create_model,
    field_validator,
)
from pydantic.fields import FieldInfo

from sandbox.errors import InputError, unknown

# No path can hold a zero, and no file what Python makes of an argument's undecodable bytes.
_NOT_TEXT = re.compile(r"[\0\ud800-\udfff]")


def _listed(value: Any) -> Any:
    return re.findall(r"""[^][,'"\s]+""", value) if isinstance(value, str) else value


Names = Annotated[tuple[str, ...], BeforeValidator(_listed)]  # which `--set` gives as one text


class Section(BaseModel):
    """A group of settings. The docstring under a field is its line of help."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True
    )

    @field_validator("*", mode="before")
    @classmethod
    def _truth_is_not_a_number(cls, value: Any, info: ValidationInfo) -> Any:
        if (
            isinstance(value, bool)
            and cls.model_fields[str(info.field_name)].annotation is not bool
        ):
            raise ValueError("true and false are not values of this setting")
        return value


class Layer(NamedTuple):
    """Values by dotted name, and where they came from."""

    source: object
    values: Mapping[str, Any]


def fields(model: type[Section], prefix: str = "") -> Iterator[tuple[str, FieldInfo]]:
    """Every setting, by dotted name."""
    for name, field in model.model_fields.items():
        if isinstance(field.default, Section):
            yield from fields(type(field.default), f"{prefix}{name}.")
        else:
            yield prefix + name, field


@functools.cache
def former_values(model: type[Section]) -> dict[str, Any]:
    """Each setting's value before it was one: its default, unless its field says `formerly`."""
    values, defaults = {}, model()
    for name, field in fields(model):
        extra = field.json_schema_extra
        values[name] = value_of(defaults, name)
        if isinstance(extra, dict) and "formerly" in extra:
            values[name] = extra["formerly"]
    return values


def value_of(section: Section, name: str) -> Any:
    """The setting with that dotted name, or None if there is none."""
    value: Any = section
    for part in name.split("."):
        value = getattr(value, part, None)
    return value


@functools.cache
def section_model(name: str, section: type[Section]) -> type[Section]:
    """A model that holds just that section, under that name."""
    sections: dict[str, Any] = {name: (section, section())}
    return create_model(name, __base__=Section, **sections)


def resolve[S: Section](
    model: type[S], layers: Iterable[Layer], also_known: Iterable[str] = ()
) -> S:
    """The model's defaults, overridden by each layer in turn.

    `also_known` are other names that the sources may hold, to suggest for a misspelt one.
    """
    known = dict(fields(model))
    sources: dict[str, object] = {}
    tree = model().model_dump()
    for source, values in layers:
        for name, value in values.items():
            if name not in known:
                raise unknown("setting", name, [*known, *also_known], source)
            if isinstance(value, str) and _NOT_TEXT.search(value):
                raise InputError(f"{source}: {name} = {value!r:.60}: should be plain UTF-8 text")
            *path, leaf = name.split(".")
            functools.reduce(dict.__getitem__, path, tree)[leaf] = value
            sources[name] = source
    try:
        return model.model_validate(tree)
    except ValidationError as error:
        problem = error.errors()[0]
        name = ".".join(part for part in problem["loc"] if isinstance(part, str))
        # After a setting that has a choice of types comes the name of the type that was tried.
        name = next((each for each in known if name.startswith(f"{each}.")), name)
        blamed = dict.fromkeys(str(s) for key, s in sources.items() if key.startswith(name))
        cause = problem["msg"].removeprefix("Value error, ").replace("Input should", "should")
        given = f" = {problem['input']!r:.60}" if name in known else ""
        raise InputError(
            ": ".join(filter(None, (" and ".join(blamed), name + given, cause)))
        ) from None


def record_type(model: type[Section]) -> np.dtype[np.void]:
    """The NumPy record in which compiled code reads a section of numbers, by the same names."""
    return np.dtype(
        [
            (name, record_type(type(field.default)))
            if isinstance(field.default, Section)
            else (name, field.annotation)
            for name, field in model.model_fields.items()
        ],
        align=True,
    )


def record_values(section: Section) -> tuple[Any, ...]:
    """A value for such a record."""
    return tuple(record_values(v) if isinstance(v, Section) else v for _, v in section)
