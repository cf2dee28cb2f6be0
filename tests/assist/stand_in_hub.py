"""Serves a model folder on the loopback interface, as Hugging Face serves the real one."""

import hashlib
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from keyboard_app.assist.download import WEIGHTS


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append(self.path)
        self.server.headers.append(self.headers)
        file = self.server.folder / self.path.rpartition("/")[2]
        body = file.read_bytes() if file.is_file() else b""
        self.send_response(200 if body else 404)
        self.send_header("X-Repo-Commit", self.path.split("/")[-2])
        self.send_header("X-Xet-Hash", hashlib.sha256(body).hexdigest())
        self.send_header("X-Xet-Refresh-Route", f"{self.server.address}/api/xet-read-token")
        self.send_header("ETag", hashlib.sha1(body).hexdigest())
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return body

    def do_GET(self):
        body = self.do_HEAD()
        if self.path.endswith(WEIGHTS):
            self.server.flowing.wait(20)
        with suppress(ConnectionError):
            self.wfile.write(body)

    do_POST = do_HEAD

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    """While `flowing` is clear, the download of the weights hangs."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as hub:
        hub.folder, hub.requests, hub.flowing = folder, [], threading.Event()
        hub.headers = []
        hub.address = f"http://127.0.0.1:{hub.server_port}"
        hub.flowing.set()
        threading.Thread(target=hub.serve_forever, args=(0.01,)).start()
        try:
            yield hub
        finally:
            hub.flowing.set()
            hub.shutdown()
