"""A local server for the preview, whose pages reload after each rebuild."""

import json
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from bookcore import BookError

RELOADER = """<script>
setInterval(async () => {
  const { version, fault } = await (await fetch("/_preview")).json();
  if (version !== "%s") location.reload();
  else if (fault && !document.getElementById("fault")) {
    const box = Object.assign(document.createElement("pre"), {
      id: "fault", dir: "ltr", textContent: fault });
    box.style.cssText = "position:fixed;inset:auto 0 0;max-height:50vh;" +
      "background:#fee;color:#700;white-space:pre-wrap;z-index:9";
    document.body.append(box);
  }
}, 100);
</script>"""


class PreviewServer(ThreadingHTTPServer):
    def __init__(self, site: Path, port: int) -> None:
        try:
            handler = partial(_Handler, directory=str(site))
            super().__init__(("127.0.0.1", port), handler)
        except OSError as error:
            raise BookError(
                f"Cannot serve on port {port} ({error}). Pass another --port."
            ) from None
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.announce(fault="")
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def announce(self, fault: str) -> None:
        self.fault = fault
        self.version = str(time.time_ns())


class _Handler(SimpleHTTPRequestHandler):
    server: PreviewServer

    def do_GET(self) -> None:
        version = self.server.version
        page = Path(self.translate_path(self.path))
        if self.path == "/_preview":
            state = {"version": version, "fault": self.server.fault}
            self._send(json.dumps(state).encode(), "application/json")
        elif page.suffix == ".html" and page.is_file():
            reloader = (RELOADER % version).encode()
            self._send(page.read_bytes() + reloader, "text/html")
        else:
            super().do_GET()

    def _send(self, body: bytes, content_type: str) -> None:
        self.send_response(200)
        self.send_header("Content-Type", content_type)
        self.end_headers()
        self.wfile.write(body)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Keep requests out of the author's terminal."""
