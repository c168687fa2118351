"""A web server on this machine that serves bytes, and misbehaves on request."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Site:
    def __init__(self, files):
        self.files = files
        self.url = ""
        self.requests = []
        """The path and the headers of each."""
        self.faults = []
        """One is used up by each request: a status, `cut`, `no-ranges` or `redirect:<path>`."""


@contextmanager
def serving(files):
    """`files` maps a path such as `/a.zip` to its content."""
    site = Site(files)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            site.requests.append((self.path, dict(self.headers)))
            fault = site.faults.pop(0) if site.faults else ""
            content = files.get(self.path.partition("?")[0])
            start = int(self.headers.get("Range", "bytes=0-")[6:-1]) * (fault != "no-ranges")
            if isinstance(fault, int):
                self.answer(fault)
            elif fault.startswith("redirect:"):
                self.answer(302, Location=fault.removeprefix("redirect:"))
            elif content is None:
                self.answer(404)
            elif start and start >= len(content):
                self.answer(416)
            else:
                span = {"Content-Range": f"bytes {start}-{len(content) - 1}/{len(content)}"}
                self.answer(206 if start else 200, content[start:], cut=fault == "cut", **span)

        def answer(self, status, body=b"", cut=False, **headers):
            self.send_response(status)
            for name, value in {"Content-Length": len(body), **headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body[: len(body) // 2] if cut else body)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        site.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield site
        finally:
            server.shutdown()
