"""Limits on what a request may bring, so that none is read at any size."""

from starlette.convertors import IntegerConvertor, register_url_convertor
from starlette.requests import Request


class _Id(IntegerConvertor):
    regex = "[0-9]{1,18}"  # the database takes no larger number


register_url_convertor("id", _Id())


def id_in_path(name: str) -> str:
    """Write a route's placeholder for an id. A number that cannot be one matches no route."""
    return f"{{{name}:id}}"


async def body_within(request: Request, most: int) -> bytes:
    """Read a body. Of one that is too large, keep just enough for it to be refused as such."""
    body = bytearray()
    async for chunk in request.stream():
        if len(body) <= most:
            body += chunk
    return bytes(body)
