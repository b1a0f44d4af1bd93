# /// script
# requires-python = ">=3.11"
# dependencies = ["litellm", "orjson"]
# ///
"""Price a log of OpenAI Chat bodies with LiteLLM's lightest call and its bundled prices."""

import json
import os
import sys
import time
from pathlib import Path

import orjson

os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"  # Or it downloads the map on import.
from litellm import Usage, cost_per_token

start = time.perf_counter()
pricing_seconds = total = 0.0
with Path(sys.argv[1]).open("rb") as lines:
    for body in map(orjson.loads, lines):
        usage = Usage(**body["usage"])
        read = time.perf_counter()
        total += sum(
            cost_per_token(body["model"], custom_llm_provider="openai", usage_object=usage)
        )
        pricing_seconds += time.perf_counter() - read
result = {"usd": total, "pricing_seconds": pricing_seconds}
print(json.dumps({"seconds": time.perf_counter() - start, "result": result}))
