# /// script
# requires-python = ">=3.12"
# dependencies = [
#     "harbor==0.26.0",
#     "opentelemetry-sdk",
#     "opentelemetry-exporter-otlp-proto-common",
# ]
# ///
"""Write the files beside this one with each format's own library: `uv run make.py`.

The calls in them are invented.
"""

import base64
import json
from pathlib import Path

from google.protobuf.json_format import MessageToDict
from harbor.models.trajectories import Agent, FinalMetrics, Metrics, Step, Trajectory
from harbor.models.trial.result import TrialResult
from opentelemetry.exporter.otlp.proto.common.trace_encoder import encode_spans
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

HERE = Path(__file__).parent
NOON = 1_773_144_000 * 10**9


def write(relative, text):
    (HERE / relative).parent.mkdir(parents=True, exist_ok=True)
    (HERE / relative).write_text(text + "\n")


def step(number, metrics=None, **fields):
    time = f"2026-03-10T12:00:{number:02}Z"
    metrics = metrics and Metrics(**metrics)
    return Step(
        step_id=number, timestamp=time, source="agent", message="SECRET", metrics=metrics, **fields
    )


def trajectory():
    hourly = {
        "cache_creation_input_tokens": 600,
        "cache_creation": {"ephemeral_1h_input_tokens": 600},
    }
    helper = Trajectory(
        session_id="run-1",
        trajectory_id="helper",
        agent=Agent(name="helper", version="1", model_name="acme-mini"),
        steps=[step(1, {"prompt_tokens": 70, "completion_tokens": 7})],
    )
    return Trajectory(
        session_id="run-1",
        agent=Agent(name="coder", version="1", model_name="acme-1"),
        steps=[
            step(1, {"prompt_tokens": 999, "completion_tokens": 99}, is_copied_context=True),
            step(2, {"prompt_tokens": 1000, "completion_tokens": 50, "extra": hourly}),
            step(3, llm_call_count=0),
            step(
                4,
                {"prompt_tokens": 3000, "cached_tokens": 1200, "completion_tokens": 80},
                llm_call_count=2,
                reasoning_effort="high",
            ),
        ],
        subagent_trajectories=[helper],
        final_metrics=FinalMetrics(
            total_prompt_tokens=4070, total_completion_tokens=137, total_cost_usd=0.5
        ),
    )


def trial(name, reward):
    return TrialResult(
        task_name="fix-build",
        trial_name=name,
        trial_uri=f"file:///jobs/{name}",
        task_id={"path": "tasks/fix-build"},
        source="demo-bench",
        task_checksum="0",
        config={"task": {"path": "tasks/fix-build"}, "trial_name": name},
        agent_info={"name": "coder", "version": "1", "model_info": {"name": "acme-1"}},
        agent_result={"n_input_tokens": 4070, "n_cache_tokens": 1200, "n_output_tokens": 137},
        verifier_result={"rewards": {"reward": reward}},
        started_at="2026-03-10T11:59:00Z",
    )


def spans():
    exporter, provider = InMemorySpanExporter(), TracerProvider(resource=Resource({}))
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    tracer = provider.get_tracer("demo")

    def span(operation, **attributes):
        named = {f"gen_ai.{key.replace('__', '.')}": value for key, value in attributes.items()}
        named["gen_ai.operation.name"] = operation
        return tracer.start_as_current_span(operation, attributes=named, start_time=NOON)

    with span("invoke_agent", usage__input_tokens=1300, usage__output_tokens=90) as agent:
        with span(
            "chat",
            request__model="acme",
            response__model="acme-1",
            response__id="resp_0123456789abcdef",
            response__finish_reasons=["stop"],
            provider__name="aws.bedrock",
            input__messages="SECRET",
            usage__input_tokens=1000,
            usage__cache_read__input_tokens=600,
            usage__cache_creation__input_tokens=300,
            usage__output_tokens=50,
            usage__reasoning__output_tokens=20,
        ):
            pass
        older = {"usage__prompt_tokens": "300", "usage__completion_tokens": "40"}
        with span("execute_tool"), span("chat", request__model="acme-1", system="openai", **older):
            pass
        with span("chat", request__model="acme-1"):  # Cut off before any usage came.
            pass
        grade = {"gen_ai.evaluation.name": "correctness", "gen_ai.evaluation.score.value": 1.0}
        agent.add_event("gen_ai.evaluation.result", grade)
    return exporter.get_finished_spans()


write("harbor/traced/agent/trajectory.json", json.dumps(trajectory().to_json_dict(), indent=1))
write("harbor/traced/result.json", trial("traced", 1).model_dump_json(indent=1))
write("harbor/untraced/result.json", trial("untraced", 0).model_dump_json(indent=1))

finished = spans()
write("otel_console.json", "\n".join(span.to_json(indent=1) for span in finished))
request = MessageToDict(encode_spans(finished))
write("otel_protobuf.json", json.dumps(request))
# OTLP's JSON departs from protobuf's in writing ids in hexadecimal.
for span in request["resourceSpans"][0]["scopeSpans"][0]["spans"]:
    for key in span.keys() & {"traceId", "spanId", "parentSpanId"}:
        span[key] = base64.b64decode(span[key]).hex()
write("otel_otlp.json", json.dumps(request))
