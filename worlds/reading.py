"""What the readers of levels and of templates share: text, field types and messages."""

import difflib
import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, cast

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from worlds.errors import WorldError
from worlds.level import FORMAT
from worlds.limits import MAX_NAME


def printable(text: str) -> str:
    if not text.isprintable():
        raise ValueError("must be printable text on one line")
    return text


Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME), AfterValidator(printable)]
Number = Annotated[float, Field(strict=True, allow_inf_nan=False)]
Count = Annotated[int, Field(strict=True, ge=0)]

# In the words of a file, not of Python.
_CAUSES = {
    "missing": "is missing",
    "extra_forbidden": "is not a known key",
    "model_type": "should be a table of keys and values",
    "dict_type": "should be a table of keys and values",
    "tuple_type": "should be a list",
    "list_type": "should be a list",
    "dataclass_type": "should be a table of keys and values",
}

# tomllib takes time and memory by the square of the number of a key's parts: 4 GB for 64 kB.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_ENDLESS_KEY = re.compile(rf"(?:^|[\[{{,])(?:{_KEY_PART}\.){{100}}", re.MULTILINE)


def parse_toml(text: str) -> dict[str, Any]:
    """As `tomllib.loads`, within the bounds that it does not keep."""
    if key := _ENDLESS_KEY.search(text):
        line = text.count("\n", 0, key.end()) + 1
        raise ValueError(f"a key has too many parts (at line {line})")
    _check_integers(table := tomllib.loads(text), "")
    return table


def _check_integers(value: object, place: str) -> None:
    """TOML's have 64 bits. Python cannot even print one of thousands of digits."""
    if isinstance(value, dict):
        for key, each in value.items():
            _check_integers(each, f"{place}.{key:.{MAX_NAME}}")
    elif isinstance(value, list):
        for each in value:
            _check_integers(each, place)
    elif isinstance(value, int) and not -(2**63) <= value < 2**63:
        raise ValueError(f"{place[1:]} is too large a number")


def read_document(path: Path, parse: Callable[[str], Any], language: str, most: int) -> Any:
    """What `parse` makes of a file of at most so many bytes."""
    text = ""
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
        table = parse(text := data.decode("utf-8-sig")) if len(data) <= most else None
    except OSError as error:
        raise WorldError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise WorldError(f"{path}: not UTF-8 text; save it as UTF-8 {language}") from None
    except RecursionError:
        raise WorldError(f"{path}: nested too deeply") from None
    except ValueError as error:
        raise WorldError(f"{path}: not valid {language}: {error}{_quoted(text, error)}") from None
    if len(data) > most:
        raise WorldError(f"{path}: larger than the limit of {most:,} bytes")
    return table


def _quoted(text: str, error: ValueError) -> str:
    """The place that a parser names, in which a no-break space or the like can then be seen."""
    if not (at := re.search(r"line (\d+),? column (\d+)", str(error)[-100:])):
        return ""
    number, column = map(int, at.groups())
    line = "".join(text.split("\n", number)[number - 1 : number]).removesuffix("\r")
    return f", near {line[max(column - 30, 0) : column + 30]!r}" if line else ""


def read_table(path: Path, parse: Callable[[str], Any], language: str, most: int) -> dict[str, Any]:
    """The keys and values of such a file, less its checked `format`."""
    return without_format(read_document(path, parse, language, most), path)


def without_format(table: Any, path: Path) -> dict[str, Any]:
    found = table.pop("format", None) if isinstance(table, dict) else None
    check_format(found, FORMAT, path)
    return cast(dict[str, Any], table)


def check_format(
    found: object, supported: int, path: Path, error: type[ValueError] = WorldError
) -> None:
    if type(found) is int and found > supported:
        raise error(f"{path}: format {found} is newer than this Evopitch reads; upgrade it")
    if type(found) is not int or found != supported:
        given = "" if found is None else f", not {found!r:.40}"
        raise error(f"{path}: needs the key format, with the value {supported}, at the top{given}")


def validated[Model: BaseModel](model: type[Model], table: object, source: object) -> Model:
    try:
        return model.model_validate(table)
    except ValidationError as error:
        faults = error.errors()
    # A misspelt key is also a missing one, and the misspelling is the more useful to hear of.
    fault = min(faults, key=lambda fault: fault["type"] != "extra_forbidden")
    place = "".join(
        f"[{step}]" if isinstance(step, int) else f".{step:.{MAX_NAME}}" for step in fault["loc"]
    )
    cause = _CAUSES.get(fault["type"]) or _reworded(fault["msg"])
    if fault["type"] == "extra_forbidden":
        known = _keys(model.model_json_schema())
        key = str(fault["loc"][-1])
        if key in known:
            cause += " here; it belongs in another table, or at the top"
        elif close := difflib.get_close_matches(key.lower(), known, n=1):
            cause += f"; did you mean {close[0]}?"
    elif not isinstance(fault["input"], dict | list):
        cause += f", not {fault['input']!r:.40}"
    raise WorldError(f"{source}: {place.removeprefix('.')}: {cause}")


def _reworded(message: str) -> str:
    for subject in ("Value error, ", "Input ", "Tuple ", "List ", "String ", "Dictionary "):
        message = message.removeprefix(subject)
    return message.replace(" after validation", "")


def _keys(schema: dict[str, Any]) -> list[str]:
    tables = (schema, *schema.get("$defs", {}).values())
    return [key for table in tables for key in table.get("properties", ())]
