import json
import threading
from dataclasses import asdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import polars as pl
import pytest

from inferdex.fetching.settings import FetchSettings

LITELLM = "/BerriAI/litellm/main/model_prices_and_context_window.json"


class Services:
    """Stands in for every source, on loopback. A reply is a body, a (status, headers, body), a
    function of the request, or a list of those to give in turn."""

    litellm = LITELLM

    def __init__(self, workspace, address):
        self.workspace, self.replies, self.requests = workspace, {}, []
        self.today = "Thu, 31 Dec 2026 12:00:00 GMT"
        urls = [
            f'{name} = "{address}"' for name in asdict(FetchSettings()) if name.endswith("_url")
        ]
        self.settings = ["[fetch]", *urls, "first_wait_seconds = 0.01", "retries = 2"]
        self.configure()

    def configure(self, *lines):
        (self.workspace / "inferdex.toml").write_text("\n".join([*self.settings, *lines]))

    def stored(self, kind="prices"):
        files = list(self.workspace.glob(f"imports/*/{kind}*.parquet"))
        return pl.read_parquet(files) if files else pl.DataFrame()

    @staticmethod
    def price_map(usd_per_mtok=1.0):
        prices = dict.fromkeys(
            ["input_cost_per_token", "output_cost_per_token"], usd_per_mtok / 1e6
        )
        return {"acme-1": {"litellm_provider": "acme", "mode": "chat", **prices}}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        services, url = self.server.services, urlsplit(self.path)
        self.query = {name: values[0] for name, values in parse_qs(url.query).items()}
        services.requests.append(self)
        reply = services.replies.get(url.path, (404, {}, b""))
        if isinstance(reply, list):
            reply = reply.pop(0) if len(reply) > 1 else reply[0]
        if callable(reply):
            reply = reply(self)
        status, headers, body = reply if isinstance(reply, tuple) else (200, {}, reply)
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response_only(status)
        for name, value in (
            {"Date": services.today, "Content-Length": len(body)} | headers
        ).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture
def services(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("ARTIFICIAL_ANALYSIS_API_KEY", raising=False)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *_: None  # Clients hang up on purpose.
        server.services = Services(tmp_path, f"http://127.0.0.1:{server.server_port}")
        server.services.replies["/repos/BerriAI/litellm/commits"] = (200, {}, [])
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server.services
        server.shutdown()


@pytest.fixture
def fetch(services, run_cli):
    return lambda *sources: run_cli("-C", services.workspace, "fetch", *sources)
