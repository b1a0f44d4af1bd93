import threading
import time

import pytest

from inferdex.storage.imports import verified_parts
from inferdex.workspace import Workspace
from support.processes import start


def test_a_passing_failure_is_retried_after_the_wait_that_it_asks_for(services, fetch, monkeypatch):
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    cut_short = (200, {"Content-Length": 999}, b"{")
    services.replies[services.litellm] = [
        (429, {"Retry-After": 7}, b""),
        cut_short,
        services.price_map(),
    ]
    assert fetch("litellm").returncode == 0
    assert waits == [7, 0.02]
    assert services.stored().height == 1


@pytest.mark.parametrize(
    ("reply", "cause", "tries"),
    [
        ((503, {}, b""), "after 3 tries", 3),
        ((404, {}, b""), "HTTP 404", 1),
        ((429, {"Retry-After": 3600}, b""), "Try again in 60 minutes", 1),
        (lambda _: time.sleep(1), "no reply in 0.3 s", 3),
        (b" " * 20_000, "over the limit", 1),
        (b"<html>We have moved</html>", "not in the expected format", 1),
        ({"models": ["a new layout"]}, "not in the expected format", 1),
        (b"[" * 5000, "not in the expected format", 1),
        (b"", "not in the expected format", 1),
    ],
)
def test_a_broken_reply_is_a_clear_error_that_stores_nothing(services, fetch, reply, cause, tries):
    services.configure("timeout_seconds = 0.3", "max_megabytes = 0.01")
    services.replies[services.litellm] = reply
    result = fetch("litellm")
    assert (result.returncode, len(services.requests)) == (1, tries)
    assert cause in result.stderr
    assert services.stored().is_empty()


@pytest.mark.parametrize("kill_at_request", [1, 2, 4])
def test_a_killed_fetch_leaves_whole_imports_and_resumes(services, fetch, kill_at_request):
    arrived = threading.Event()

    def noting(reply):
        def answer(request):
            if len(services.requests) >= kill_at_request:
                arrived.set()
            return reply(request)

        return answer

    def commits(request):
        return [{"sha": "ab" * 20, "commit": {"committer": {"date": request.query["since"]}}}]

    services.replies["/repos/BerriAI/litellm/commits"] = noting(commits)
    for revision in ("main", "ab" * 20):
        services.replies[services.litellm.replace("main", revision)] = noting(
            lambda _: services.price_map()
        )
    with start(services.workspace, "fetch", "litellm") as process:
        assert arrived.wait(60)
        time.sleep(0.01 * kill_at_request)
        process.kill()
    assert len(verified_parts(Workspace(services.workspace))) == services.stored().height
    assert fetch("litellm").returncode == 0
    assert services.stored()["captured_at"].n_unique() == services.stored().height == 4
