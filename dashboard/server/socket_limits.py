"""Give the room's sockets their own limit on the dashboard's port, where Streamlit sets one."""

import uvicorn.config
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from dashboard.room.protocol import MAX_MESSAGE_BYTES


class LimitedSocket(WebSocketsSansIOProtocol):
    """Refuses a message by the length that it announces, before any of it is read."""

    def data_received(self, data: bytes) -> None:
        # Before the handshake is parsed, as the parser then takes the first message's limit.
        if not (self.handshake_initiated or data.startswith(b"GET /_stcore/stream")):
            self.conn.max_message_size = MAX_MESSAGE_BYTES
        super().data_received(data)


def limit_room_sockets() -> None:
    """Streamlit configures uvicorn itself, and always asks for this protocol."""
    uvicorn.config.WS_PROTOCOLS["auto"] = f"{__name__}:{LimitedSocket.__name__}"
