"""Computes the arguments that a tool will run with, for frameworks that validate after the check."""

import copy
import dataclasses
import math
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from ._request import encode_json

_OMITTED: Any = object()


def validate_arguments(
    arguments: dict[str, Any], model: Callable[..., Any], schema: Mapping[str, Any]
) -> Any:
    """`arguments` with the defaults and conversions of the Pydantic class `model`.

    Arguments that `model` rejects get the defaults of the JSON `schema`.
    """
    try:
        # A validator may mutate its input, which the framework validates again.
        validated = dict(model(**copy.deepcopy(arguments)))
    except (TypeError, ValueError):
        return apply_schema_defaults(arguments, schema)
    return _merge_validated(validated, arguments)


def apply_schema_defaults(value: Any, schema: Any, root_schema: Any = None) -> Any:
    """A copy of `value` in which each omitted property has its non-null `default` from `schema`."""
    root_schema = root_schema or schema
    for branch in _list_branches(schema, root_schema, set()):
        if isinstance(value, list):
            value = [
                apply_schema_defaults(item, branch.get("items"), root_schema) for item in value
            ]
        elif isinstance(value, dict):
            value = dict(value)
            for name, subschema in branch.get("properties", {}).items():
                if name in value:
                    value[name] = apply_schema_defaults(value[name], subschema, root_schema)
                elif isinstance(subschema, Mapping) and subschema.get("default") is not None:
                    value[name] = subschema["default"]
    return value


def _list_branches(schema: Any, root_schema: Any, visited: set[int]) -> list[Mapping[str, Any]]:
    """`schema`, and the schemas that it includes for every non-null value."""
    if not isinstance(schema, Mapping) or id(schema) in visited:
        return []
    visited.add(id(schema))
    included = list(schema.get("allOf", []))
    alternatives = [each for each in schema.get("anyOf", []) if each != {"type": "null"}]
    if len(alternatives) == 1:
        included += alternatives
    if isinstance(reference := schema.get("$ref"), str) and reference.startswith("#"):
        with suppress(KeyError, TypeError):
            target = root_schema
            for key in reference.split("/")[1:]:
                target = target[key]
            included.append(target)
    nested = [branch for each in included for branch in _list_branches(each, root_schema, visited)]
    return [schema, *nested]


def _merge_validated(validated: Any, sent: Any) -> Any:
    """Prefers `validated`, and keeps `sent` for aliases and for values with no JSON form."""
    if isinstance(validated, BaseModel) or hasattr(validated, "__fields_set__"):
        validated = dict(validated)
    elif dataclasses.is_dataclass(validated):
        fields = dataclasses.fields(validated)
        validated = {field.name: getattr(validated, field.name) for field in fields}
    if isinstance(validated, dict) and all(isinstance(name, str) for name in validated):
        merged = dict(sent) if isinstance(sent, dict) else {}
        for name, value in validated.items():
            # An omitted argument that defaults to None stays omitted, so `has` in a rule works.
            if value is not None or name in merged:
                merged[name] = _merge_validated(value, merged.get(name, _OMITTED))
        return merged
    if isinstance(validated, (list, tuple)):
        is_aligned = isinstance(sent, list) and len(sent) == len(validated)
        items = sent if is_aligned else [_OMITTED] * len(validated)
        return [_merge_validated(*pair) for pair in zip(validated, items, strict=True)]
    if sent is _OMITTED and isinstance(validated, float) and math.isinf(validated):
        return math.copysign(sys.float_info.max, validated)
    try:
        encode_json(validated)
    except TypeError:
        return to_jsonable_python(validated, fallback=str) if sent is _OMITTED else sent
    return validated
