"""A static site on a plain file server, which knows nothing of what it serves."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from beanwidgets.launch import cli


class _Plain(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        """A browser that takes this for its proxy sends a whole address."""
        return super().translate_path(urlsplit(path).path)

    def log_message(self, *details):
        self.server.asked.append(self.path)


def build_site(folder, *flags):
    assert cli.main(["site", str(folder), *map(str, flags)]) == 0


@contextmanager
def file_server(folder):
    """`.url` is its address, and `.asked` has every path that has been asked for."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Plain, directory=folder)) as server:
        server.url, server.asked = f"http://127.0.0.1:{server.server_port}", []
        server.handle_error = lambda *details: None  # A page may be closed in mid-download.
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()
