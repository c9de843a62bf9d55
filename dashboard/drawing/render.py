"""Templates, style sheets and scripts. Each goes by its feature's folder and its own name.

`feeling/reveal` is `feeling/styles/reveal.css` as a style sheet, and so on.
"""

import base64
from functools import cache, partial
from pathlib import Path

import jinja2
from markupsafe import Markup

from core.language import Language, translate

FEATURES = Path(__file__).parents[1]

_templates = jinja2.Environment(
    loader=jinja2.PrefixLoader(
        {each.parent.name: jinja2.FileSystemLoader(each) for each in FEATURES.glob("*/templates")}
    ),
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


def styles(*sheets: str) -> Markup:
    return Markup("\n".join(_read("styles", f"{sheet}.css") for sheet in sheets))


def script(name: str) -> Markup:
    """Get one of the scripts of the host's page."""
    return Markup(_read("scripts", f"{name}.js"))


def data_url(content: str | bytes, media_type: str = "image/svg+xml") -> str:
    """Put a file's content into an address, for pages that must stand alone."""
    raw = content.encode() if isinstance(content, str) else content
    return f"data:{media_type};base64,{base64.b64encode(raw).decode()}"


@cache
def _read(kind: str, name: str) -> str:
    feature, file = name.split("/")
    return (FEATURES / feature / kind / file).read_text(encoding="utf-8")


def _translate(language: Language, key: str, /, **values: object) -> str:
    return translate(key, language, **values)
