"""The one place where text becomes HTML, and so the one place that escapes it."""

import re

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from gmkit.cards import percent, signed

# Pictures and links in users' text would fetch from the network, so they stay as typed.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable(
    ["image", "link", "autolink", "reference"]
)


def markdown(text: str) -> Markup:
    """Read-aloud text or notes, with emphasis and lists but none of the writer's own HTML."""
    return Markup(_MARKDOWN.render(text).replace("<p>", '<p style="margin:2px 0 4px">').strip())


_TEMPLATES = Environment(
    loader=PackageLoader("gmkit.display"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {"markdown": markdown, "percent": percent, "signed": signed}


def fill(template: str, **values: object) -> str:
    """Fill one of the files in `templates/`. Every value is escaped unless it is Markup."""
    page = _TEMPLATES.get_template(template).render(values)
    return re.sub(r">\n\s*<", "><", page).strip()
