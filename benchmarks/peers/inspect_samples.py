# /// script
# requires-python = ">=3.11"
# dependencies = ["inspect-ai", "pandas", "pyarrow"]
# ///
"""`write FOLDER LOGS SAMPLES` makes logs; `read FOLDER summaries|full` times `samples_df`."""

import json
import random
import sys
import time
from pathlib import Path

from inspect_ai.analysis import samples_df
from inspect_ai.event import ModelEvent, SpanBeginEvent, SpanEndEvent
from inspect_ai.log import EvalConfig, EvalDataset, EvalLog, EvalSample, EvalSpec, write_eval_log
from inspect_ai.model import ChatMessageUser, GenerateConfig, ModelOutput, ModelUsage
from inspect_ai.scorer import Score

MODEL = "openai/gpt-4o-mini"
WORDS = [f"word{number}" for number in range(500)]


def sample(number, rng):
    """One solver's call and one grader's, each with about a kilobyte of text."""
    events, total = [], ModelUsage()
    for kind in ("solver", "scorer"):
        prompt = ChatMessageUser(content=" ".join(rng.choices(WORDS, k=60)))
        output = ModelOutput.from_content("gpt-4o-mini", " ".join(rng.choices(WORDS, k=60)))
        asked, answered = rng.randrange(50, 2000), rng.randrange(5, 800)
        output.usage = ModelUsage(
            input_tokens=asked, output_tokens=answered, total_tokens=asked + answered
        )
        total += output.usage
        call = {"model": MODEL, "input": [prompt], "output": output, "config": GenerateConfig()}
        events += [
            SpanBeginEvent(id=kind, name=kind, type=kind),
            ModelEvent(**call, tools=[], tool_choice="none", span_id=kind),
            SpanEndEvent(id=kind),
        ]
    return EvalSample(
        id=number,
        epoch=1,
        uuid=f"{rng.getrandbits(96):x}",
        input=prompt.text,
        target="",
        output=output,
        events=events,
        model_usage={MODEL: total},
        scores={"match": Score(value=rng.choice("CI"))},
    )


def write(folder, logs, samples):
    rng = random.Random(0)
    for number in range(int(logs)):
        spec = EvalSpec(
            created="2026-03-10T12:00:00Z",
            task="quiz",
            task_id=f"task{number}",
            model=MODEL,
            dataset=EvalDataset(),
            config=EvalConfig(),
        )
        taken = [sample(index, rng) for index in range(1, int(samples) + 1)]
        log = EvalLog(status="success", eval=spec, samples=taken)
        write_eval_log(log, str(Path(folder) / f"{number}.eval"))


def read(folder, depth):
    paths = sorted(map(str, Path(folder).glob("*.eval")))
    table = samples_df(paths, full=depth == "full", quiet=True)
    correct = int((table["score_match"] == "C").sum())
    return {"samples": len(table), "tokens": int(table["total_tokens"].sum()), "correct": correct}


start = time.perf_counter()
result = {"write": write, "read": read}[sys.argv[1]](*sys.argv[2:])
print(json.dumps({"seconds": time.perf_counter() - start, "result": result}))
