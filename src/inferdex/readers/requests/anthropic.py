"""What every log of Anthropic messages has in common."""

from collections.abc import Iterator

from inferdex.readers.requests.fields import Json, children, text
from inferdex.readers.requests.usage import usage_of

HOSTS_BY_ID_PREFIX = {"msg_bdrk_": "bedrock", "msg_vrtx_": "vertex_ai"}
INHERITED = (
    *("timestamp", "provider", "service_tier", "inference_geo", "workload", "task", "trial"),
    *("role", "score", "label", "file_line", "calls"),
)


def side_calls(usage: Json, call: Json) -> Iterator[Json]:
    """Compactions and advisers' turns, which are billed but left out of a message's usage."""
    for number, iteration in enumerate(children(usage, "iterations")):
        kind = text(iteration, "type")
        if kind in ("compaction", "advisor_message"):
            yield {
                **{name: call.get(name) for name in INHERITED},
                **usage_of(iteration),
                "request_id": call["request_id"] and f"{call['request_id']}:{kind}:{number}",
                "model": text(iteration, "model") or call["model"],
            }
