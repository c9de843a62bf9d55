"""Run the dashboard's script over Streamlit's socket, with no browser."""

from dataclasses import dataclass, field
from urllib.parse import parse_qs, urlsplit

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from dashboard.server.guard import cookie_name


@dataclass
class Screen:
    primary_colour: str = ""
    gathers_statistics: bool = False
    tabs: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    buttons: list[str] = field(default_factory=list)


def host_cookie(server):
    [secret] = parse_qs(urlsplit(server.link).query)["key"]
    return {"Cookie": f"{cookie_name(secret)}={secret}"}


def first_screen(server, tab=""):
    with _opened(server) as socket:
        return _run(socket, page_name=tab)


def _opened(server):
    address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    return connect(address, additional_headers=host_cookie(server), proxy=None, max_size=None)


def _run(socket, **request):
    screen = Screen()
    socket.send(BackMsg(rerun_script=request).SerializeToString())
    while not (message := ForwardMsg.FromString(socket.recv(120))).HasField("script_finished"):
        screen.primary_colour += message.new_session.custom_theme.primary_color
        screen.gathers_statistics |= message.new_session.config.gather_usage_stats
        screen.tabs += [page.page_name for page in message.navigation.app_pages]
        element = message.delta.new_element
        if element.alert.format == element.alert.ERROR or element.HasField("exception"):
            screen.errors.append(str(element))
        if element.HasField("button"):
            screen.buttons.append(element.button.label)
    return screen
