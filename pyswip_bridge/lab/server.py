"""Serves a site from memory, to this machine only."""

import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from typing import Any

from pyswip_bridge.errors import InputError
from pyswip_bridge.lab.archive import Files
from pyswip_bridge.language import _

_LOOPBACK = "127.0.0.1"
# Windows' own table may call a script plain text, which no browser would run.
_TYPES = {
    **{".html": "text/html", ".css": "text/css", ".txt": "text/plain; charset=utf-8"},
    **{".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"},
}


class Server(ThreadingHTTPServer):
    """Port 0 is any free one."""

    allow_reuse_address = sys.platform != "win32"  # where it would take a port that is in use
    request_queue_size = 64  # a page asks for all its files at once

    def __init__(self, files: Files, port: int) -> None:
        self.files = files
        try:
            super().__init__((_LOOPBACK, port), _Handler)
        except (OSError, OverflowError) as error:
            message = _(
                "cannot serve on port {port} ({reason}); name another with --port",
                port=str(port),
                reason=getattr(error, "strerror", error),
            )
            raise InputError(message) from None
        self.address = f"http://{_LOOPBACK}:{self.server_port}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a page may be closed as it loads
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        name = self.path.partition("?")[0].removeprefix("/") or "index.html"
        # Another site could point a name of its own at this machine, to read the exercise.
        if self.headers.get("Host", "").partition(":")[0] not in (_LOOPBACK, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN)
        elif name not in self.server.files:
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            kind = _TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(self.server.files[name])))
            self.end_headers()
            self.wfile.write(self.server.files[name])

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is left to the address."""
