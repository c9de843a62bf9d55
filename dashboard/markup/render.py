"""Templates and style sheets."""

import base64
from functools import cache, partial
from pathlib import Path

import jinja2
from markupsafe import Markup

from core.language import Language, translate

_HERE = Path(__file__).parent

_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(_HERE / "templates"),
    autoescape=True,
    auto_reload=False,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, language: Language, /, **context: object) -> Markup:
    """Fill in a template. It also gets `language`, and `t` to translate with."""
    t = partial(_translate, language)
    return Markup(_templates.get_template(template).render(language=language, t=t, **context))


@cache
def styles(*sheets: str) -> Markup:
    paths = (_HERE / "styles" / f"{sheet}.css" for sheet in sheets)
    return Markup("\n".join(path.read_text(encoding="utf-8") for path in paths))


def data_url(content: str | bytes, media_type: str = "image/svg+xml") -> str:
    """Put a file's content into an address, for pages that must stand alone."""
    raw = content.encode() if isinstance(content, str) else content
    return f"data:{media_type};base64,{base64.b64encode(raw).decode()}"


def _translate(language: Language, key: str, /, **values: object) -> str:
    return translate(key, language, **values)
