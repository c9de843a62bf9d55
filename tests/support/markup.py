"""Find things in our own HTML, with no browser."""

from html.parser import HTMLParser
from xml.etree.ElementTree import Element, TreeBuilder

_VOID = {"br", "hr", "img", "input"}


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tree = TreeBuilder()

    def handle_starttag(self, tag, attrs):
        self.tree.start(tag, {name: value or "" for name, value in attrs})
        if tag in _VOID:
            self.tree.end(tag)

    def handle_endtag(self, tag):
        if tag not in _VOID:
            self.tree.end(tag)

    def handle_data(self, data):
        self.tree.data(data)


def parse(html) -> Element:
    parser = _Parser()
    parser.feed(f"<body>{html}</body>")
    return parser.tree.close()


def select(root, selector):
    """The elements that match a selector of tags, classes and spaces, such as `.totals td.best`."""
    found = [root]
    for part in selector.split():
        tag, *classes = part.split(".")
        below = (each for above in found for each in above.iter(tag or None) if each is not above)
        found = [each for each in below if {*classes} <= {*each.get("class", "").split()}]
    return list(dict.fromkeys(found))


def text_of(element):
    return " ".join("".join(element.itertext()).split())
