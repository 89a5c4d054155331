"""The two things that the page is opened from: `bluff serve`, and a file host with the site."""

import os
import subprocess
import tempfile
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

ROOT = Path(__file__).parents[2]
BINARY = os.environ.get("BLUFF_BINARY", str(ROOT / "target/debug/bluff"))
SITE = Path(os.environ.get("BLUFF_SITE", ROOT / "target/site"))


class Server:
    def __init__(self, *arguments):
        self.arguments, self.port = arguments, 0
        self.start()

    def start(self):
        """After `stop`, it comes back at the same address, and knows nothing."""
        self.home = tempfile.TemporaryDirectory()
        command = [BINARY, "serve", "--port", str(self.port), *self.arguments]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env={"HOME": self.home.name}
        )
        printed = urlsplit(self.process.stdout.readline().strip())
        self.port, self.url = printed.port, f"http://127.0.0.1:{printed.port}{printed.path}"

    def stop(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
        self.home.cleanup()


class FileHost:
    """It serves the site from a deep path, and notes the files that are asked for."""

    PATH = "/some/where/"

    def __init__(self):
        self.folder, self.asked, self.port = SITE, [], 0
        # A host may serve no index for a folder, or redirect `index.html` to the folder.
        self.has_indexes, self.redirects = True, False
        # While it is clear, requests for strategies wait.
        self.gate = threading.Event()
        self.gate.set()
        self.start()

    def start(self):
        host = self

        class Files(SimpleHTTPRequestHandler):
            def translate_path(self, path):
                name = urlsplit(path).path.removeprefix(host.PATH)
                host.asked.append(name or "index.html")
                if name.startswith("strategies/"):
                    host.gate.wait(60)
                return str(host.folder / (name or ("index.html" if host.has_indexes else "none")))

            def do_GET(self):
                if not (host.redirects and self.path.endswith("index.html")):
                    return super().do_GET()
                self.send_response(308)
                self.send_header("Location", host.PATH)
                self.end_headers()

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", self.port), Files)
        self.port = self.server.server_port
        self.url = f"http://127.0.0.1:{self.port}{self.PATH}"
        threading.Thread(target=self.server.serve_forever, args=[0.02], daemon=True).start()

    def stop(self):
        self.server.shutdown()
        self.server.server_close()
