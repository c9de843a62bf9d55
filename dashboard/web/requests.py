"""A limit on the ids in a request's path."""

from starlette.convertors import IntegerConvertor, register_url_convertor


class _Id(IntegerConvertor):
    regex = "[0-9]{1,18}"  # the database takes no larger number


register_url_convertor("id", _Id())


def id_in_path(name: str) -> str:
    """Write a route's placeholder for an id. A number that cannot be one matches no route."""
    return f"{{{name}:id}}"
