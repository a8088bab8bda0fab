"""Wraps a function so that it runs only when the sidecar allows it."""

import functools
import inspect
from collections.abc import AsyncIterator, Callable, Collection
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._client import Client


def guarded(
    client: "Client", function: Callable[..., Any], tool: str, ignore: Collection[str]
) -> Callable[..., Any]:
    signature = inspect.signature(function)
    if unknown := set(ignore) - set(signature.parameters):
        raise ValueError(f"{tool} has no parameter {', '.join(sorted(unknown))} to ignore")
    hidden = {*ignore, *({"self", "cls"} & set(list(signature.parameters)[:1]))}

    def arguments(args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
        bound = signature.bind(*args, **kwargs)
        bound.apply_defaults()
        named: dict[str, Any] = {}
        for name, value in bound.arguments.items():
            if name in hidden:
                continue
            if signature.parameters[name].kind is inspect.Parameter.VAR_KEYWORD:
                # A keyword must not mask the positional-only parameter of the same name.
                named = {**value, **named}
            else:
                named[name] = value
        return named

    def call(*args: Any, **kwargs: Any) -> Any:
        client.require(tool, arguments(args, kwargs))
        result = function(*args, **kwargs)
        client.saw_result(result)
        return result

    async def acall(*args: Any, **kwargs: Any) -> Any:
        await client.arequire(tool, arguments(args, kwargs))
        result = await function(*args, **kwargs)
        client.saw_result(result)
        return result

    async def astream(*args: Any, **kwargs: Any) -> AsyncIterator[Any]:
        await client.arequire(tool, arguments(args, kwargs))
        async for item in function(*args, **kwargs):
            yield item

    if inspect.isasyncgenfunction(function):
        return functools.wraps(function)(astream)
    return functools.wraps(function)(acall if inspect.iscoroutinefunction(function) else call)
