# /// script
# requires-python = ">=3.11"
# dependencies = ["genai-prices", "orjson"]
# ///
"""Price a log of OpenAI Chat bodies with genai-prices and its bundled prices."""

import json
import sys
import time
from datetime import UTC, datetime
from pathlib import Path

import orjson
from genai_prices import calc_price, extract_usage

start = time.perf_counter()
calls = []
with Path(sys.argv[1]).open("rb") as lines:
    for body in map(orjson.loads, lines):
        usage = extract_usage(body, provider_id="openai", api_flavor="chat").usage
        calls.append((usage, body["model"], datetime.fromtimestamp(body["created"], UTC)))
read = time.perf_counter()
total = sum(
    calc_price(usage, model, provider_id="openai", genai_request_timestamp=moment).total_price
    for usage, model, moment in calls
)
end = time.perf_counter()
result = {"usd": float(total), "pricing_seconds": end - read}
print(json.dumps({"seconds": end - start, "result": result}))
