"""Use the dashboard with no browser: `AppTest` runs the real script, and `Screen` is the host.

Things are found by their words. Widgets' values go to the script as a browser sends them: by their
text, and again with every run. `AppTest` has no public way to do that, nor to open a menu or answer
a component, so this module knows some of its insides.
"""

import json
import re

from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.proto.WidgetStates_pb2 import WidgetState, WidgetStates
from streamlit.testing.v1 import AppTest
from streamlit.testing.v1.element_tree import Block
from streamlit.util import calc_hash

from tests.support import markup

_FOLDING = ("popover", "expander")
_TEXTS = ("title", "header", "subheader", "markdown", "caption")
_NOTICES = ("error", "warning", "info", "success", "toast")


def _script(services, kept):
    from streamlit import runtime

    from dashboard.page import main

    kept["media"] = runtime.get_instance().media_file_mgr
    main(services)


def _plain(markdown):
    return re.sub(r"\\(.)", r"\1", markdown).replace("\u2060", "")


def _proto(node):
    return node.proto.popover if node.type == "popover" else node.proto


def _label(node):
    return _plain(getattr(_proto(node), "label", ""))


class Screen:
    """One browser tab. Every action also checks what must hold for any action at all."""

    def __init__(self, services, tab="play", **query):
        self._store, self._kept = services.store, {}
        self._app = AppTest.from_function(_script, default_timeout=120, args=(services, self._kept))
        self._app._bidi_component_manager = BidiComponentManager()  # spares a search for packages
        self._app._page_hash = calc_hash(tab)
        self._app.query_params = {name: str(value) for name, value in query.items()}
        self._values, self._unfolded, self._places = {}, set(), {}
        self._run(commits=0)

    # What the host does

    def press(self, words, *, key=None, commits=1):
        """Press a button. A `key` tells apart several that read alike."""
        button = self.widget(words, "button", key=key)
        self._act(button, WidgetState(id=button.id, trigger_value=True), commits)

    def unfold(self, words, *, key=None):
        """Open a menu or an expander."""
        block = self.widget(words, *_FOLDING, key=key)
        self._fold_menus_away_from(block)
        self._set_folding(block, unfolded=True)
        self._run(commits=0)

    def type(self, words, text):
        field = self.widget(words, "text_input", "text_area", "number_input")
        kind = "double_value" if field.type == "number_input" else "string_value"
        self._change(field, **{kind: text})

    def set_days(self, words, *days):
        field = self.widget(words, "date_input")
        self._change(field, string_array_value={"data": [day.isoformat() for day in days]})

    def toggle(self, words, *, key=None):
        switch = self.widget(words, "toggle", "checkbox", key=key)
        self._change(switch, bool_value=not switch.value)

    def choose(self, words, *options, typed=()):
        """Choose from a list, pills or radio buttons. A part of an option will do."""
        box = self.widget(words, "selectbox", "radio", "multiselect", "button_group")
        texts = [self._option(box, option) for option in options] + [*typed]
        if box.type in ("selectbox", "radio"):
            self._change(box, string_value=texts[0])
        else:
            self._change(box, string_array_value={"data": texts})

    def mark_absent(self, *names):
        pills = self.widget("Who is here? Tap anyone who is absent.", "button_group")
        here = [pills.options[index] for index in pills.proto.default]
        self._change(pills, string_array_value={"data": [n for n in here if n not in names]})

    def upload(self, name, content):
        [uploader] = self._shown("file_uploader")
        uploader.set_value((name, content, "application/octet-stream"))
        self._act(uploader)

    def download(self, words, *, key=None):
        media, button = self._kept["media"], self.widget(words, "download_button", key=key)
        address = media.execute_deferred(button.proto.deferred_file_id)
        return media._storage.get_file(address.rpartition("/")[2]).content

    def answer(self, key, event, value):
        """Send what one of our own components would. The start of its key will do."""
        form = self._component(key)
        payload = json.dumps([{"event": event, "value": value}])
        trigger = _make_trigger_id(form.proto.id, "events")
        self._act(form, WidgetState(id=trigger, json_trigger_value=payload))

    def redraw(self):
        """Run the script again, as the stage has it at a milestone."""
        self._run(commits=0)

    # What the host sees

    def widget(self, words, *kinds, key=None):
        shown = self._shown(*kinds)
        found = [each for each in shown if _label(each) == words and key in (None, each.key)]
        assert len(found) == 1, f"{len(found)} are called {words!r} in {[*map(_label, shown)]}"
        return found[0]

    def widget_label(self, key):
        [found] = [each for each in self._shown("button") if each.key == key]
        return _label(found)

    def is_ticked(self, words):
        return all(each.value for each in self._shown("checkbox") if _label(each) == words)

    def chosen(self, words):
        box = self.widget(words, "selectbox")
        return box.options[box.index]

    def labels(self, kind):
        return [_label(each) for each in self._shown(kind)]

    @property
    def buttons(self):
        return self.labels("button")

    @property
    def notices(self):
        """Alerts and toasts."""
        return " ".join(_plain(each.value) for each in self._shown(*_NOTICES))

    @property
    def text(self):
        """All that can be read, but for the options of lists."""
        written = [_plain(each.value) for each in self._shown(*_TEXTS, *_NOTICES)]
        return "\n".join([*written, *map(_label, self._shown()), markup.text_of(self._html())])

    @property
    def query(self):
        return self._app.query_params

    def find(self, selector):
        return markup.select(self._html(), selector)

    def texts(self, selector):
        return [markup.text_of(each) for each in self.find(selector)]

    def count(self, kind):
        return len(self._shown(kind))

    def data(self, key):
        """What one of our own components was given."""
        return json.loads(self._component(key).proto.json)

    # The browser's part

    @property
    def _address(self):
        return self._app._finished_page_script_hash, dict(self.query)

    def _nodes(self, block=None, above=()):
        """Each node, with the blocks around it and the place of each in its own."""
        for index, node in sorted((block or self._app._tree).children.items()):
            yield node, above
            if isinstance(node, Block) and node.children:
                yield from self._nodes(node, (*above, (node, node._block_id or index)))

    def _shown(self, *kinds):
        return [
            node
            for node, above in self._nodes()
            if (node.type in kinds or not kinds)
            and all(b.type not in _FOLDING or b.key in self._unfolded for b, _ in above)
        ]

    def _html(self):
        ours = [each.value for each in self._shown("html")]
        forms = [json.loads(each.proto.json) for each in self._shown("bidi_component")]
        parts = [*ours, *(form.get("markup", "") for form in forms)]
        return markup.parse("".join(p for p in parts if not p.startswith(("<style", "<script"))))

    def _component(self, key):
        [found] = [each for each in self._shown("bidi_component") if each.key.startswith(key)]
        return found

    @staticmethod
    def _option(box, words):
        exact = [option for option in box.options if _plain(option) == words]
        found = exact or [option for option in box.options if words in _plain(option)]
        assert len(found) == 1, f"{len(found)} hold {words!r} in {box.options}"
        return found[0]

    def _set_folding(self, block, *, unfolded):
        (self._unfolded.add if unfolded else self._unfolded.discard)(block.key)
        if reports_as := _proto(block).id:
            self._values[reports_as] = WidgetState(id=reports_as, bool_value=unfolded)

    def _fold_menus_away_from(self, target):
        [around] = [[b.key for b, _ in above] for node, above in self._nodes() if node is target]
        for menu in self._shown("popover"):
            if menu.key in self._unfolded and menu.key not in around:
                self._set_folding(menu, unfolded=False)

    def _change(self, widget, **value):
        self._values[widget.id] = WidgetState(id=widget.id, **value)
        if not widget.form_id:  # a form keeps it until its button is pressed
            self._act(widget)

    def _act(self, widget, trigger=None, commits=1):
        assert not getattr(widget.proto, "disabled", False), f"{_label(widget)!r} is disabled"
        self._fold_menus_away_from(widget)
        self._run(commits, trigger)

    def _run(self, commits, trigger=None):
        files = [each._widget_state for each in self._app.file_uploader]
        states = [*self._values.values(), *files, *([trigger] if trigger else [])]
        revision, address = self._store.revision, self._address
        self._app._run(WidgetStates(widgets=states))
        assert not self._app.exception, self._app.exception[0].proto
        assert self._store.revision - revision <= commits, "one action, several transactions"
        self._take_values_from_the_script()
        self._check_that_nothing_moved(same_screen=self._address == address)

    def _take_values_from_the_script(self):
        protos = [_proto(node) for node, _ in self._nodes()]
        kept = {getattr(p, "id", "") for p in protos if not getattr(p, "set_value", False)}
        self._values = {id_: value for id_, value in self._values.items() if id_ in kept}
        folding = [node for node, _ in self._nodes() if node.type in _FOLDING]
        self._unfolded &= {block.key for block in folding}
        for block in folding:
            is_open = getattr(_proto(block), "open" if block.type == "popover" else "expanded")
            if is_open or _proto(block).id:
                self._set_folding(block, unfolded=is_open)

    def _check_that_nothing_moved(self, *, same_screen):
        """A control that moves to another block stands there twice until the run is over.

        The browser knows a block by its key, or else by its position. It also builds the control
        anew, which shuts its list and drops a click that is half done.
        """
        controls = {
            node.key
            for node in self._shown()
            if node.type in _FOLDING or not isinstance(node, Block)
        } - {None}
        before = self._places if same_screen else {}
        self._places = {
            node.key: [place for _, place in above]
            for node, above in self._nodes()
            if node.key in controls
        }
        moved = [key for key, place in self._places.items() if before.get(key, place) != place]
        assert not moved, f"these moved, so key their block or keep a place above it: {moved}"
