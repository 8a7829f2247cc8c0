import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from skgraph.datasets import fetch_tu
from tests.datasets.samples import zip_bytes


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        if self.path != "/TOY.zip":
            return self.send_error(404)
        body = zip_bytes()
        self.send_response(200)
        if self.server.fault != "cut off, length unknown":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:200] if self.server.fault else body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.fault = 0, None
        url = f"http://127.0.0.1:{server.server_port}"
        server.fetch = partial(fetch_tu, data_home=tmp_path, base_url=url, n_retries=0)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_downloads_once(server):
    assert server.fetch("TOY").target.tolist() == [1, -1, 1]
    assert len(server.fetch("TOY", return_X_y=True)[0]) == 3
    assert server.requests == 1


@pytest.mark.parametrize("fault", ["cut off", "cut off, length unknown"])
def test_a_cut_off_download_leaves_nothing_behind(server, tmp_path, fault):
    server.fault = fault
    with pytest.raises(OSError, match=r"TOY\.zip.*(incomplete|cut off)"):
        server.fetch("TOY")
    assert list((tmp_path / "tu").iterdir()) == []
    server.fault = None
    assert len(server.fetch("TOY").graphs) == 3


def test_bad_names(server):
    with pytest.raises(OSError, match=r"toy\.zip.*404.*Check the name"):
        server.fetch("toy")
    with pytest.raises(ValueError, match="read_tu"):
        server.fetch("../TOY")
