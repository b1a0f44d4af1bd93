"""Trajectories in the Agent Trajectory Interchange Format."""

from collections.abc import Iterator

from inferdex.readers.protocol import Format, InputFile, Reading, ReadOptions, Skipped
from inferdex.readers.requests import records
from inferdex.readers.requests.fields import (
    Json,
    Shape,
    child,
    children,
    count,
    label,
    loose_child,
    made_id,
    moment,
    pick,
    text,
)
from inferdex.readers.requests.harbor_trials import trial_around
from inferdex.readers.requests.usage import GETTERS, LIFETIMES, as_reading

COPIED = Skipped("steps copied from an earlier trajectory", 1)
# The format has no field for these, so each agent puts them in `extra` under its own names.
EXTRA: Shape = {
    **dict.fromkeys(("cache_creation_input_tokens", "cache_write_input_tokens"), "written"),
    **dict.fromkeys(("cache_write_tokens", "cache_creation_tokens"), "written"),
    **dict.fromkeys(("total_cache_creation_input_tokens",), "written"),
    **dict.fromkeys(("total_cache_write_input_tokens",), "written"),
    **dict.fromkeys(("reasoning_tokens", "reasoning_output_tokens"), "reasoning"),
    **dict.fromkeys(("thoughts_tokens", "total_reasoning_tokens"), "reasoning"),
    "cache_creation": LIFETIMES,
    "service_tier": "service_tier",
}
METRICS: Shape = {
    **dict.fromkeys(("prompt_tokens", "total_prompt_tokens"), "prompt"),
    **dict.fromkeys(("completion_tokens", "total_completion_tokens"), "output"),
    **dict.fromkeys(("cached_tokens", "total_cached_tokens"), "cached"),
    "extra": EXTRA,
}


def read(file: InputFile, options: ReadOptions) -> Reading:
    return as_reading(calls_in(file, trial_around(file)))


def calls_in(file: InputFile, trial: Json) -> Iterator[Json | Skipped]:
    """`trial` holds what Harbor knows of the run, and fills what a trajectory does not say."""

    def calls(trajectory: Json, line: int) -> Iterator[Json | Skipped]:
        session = text(trajectory, "session_id")
        for index, call in enumerate(_calls(trajectory, trial.get("trial"))):
            if isinstance(call, dict):
                known = {name: value for name, value in call.items() if value is not None}
                call = {"task": session, **trial, **known, "call_index": index, "file_line": line}
            yield call

    return records.translated(records.read_records(file), file.name, calls)


def _calls(root: Json, trial: str | None) -> Iterator[Json | Skipped]:
    trajectories = [root]
    for trajectory in trajectories:
        steps = children(trajectory, "steps")
        if any(_usage(step, "metrics") for step in steps):
            yield from _steps(trajectory, steps, trial)
        elif totals := _usage(trajectory, "final_metrics"):
            first = next((step for step in steps if step.get("timestamp")), {})
            yield _call(trajectory, {"timestamp": first.get("timestamp")}, totals, trial)
            continue  # The totals already hold any subagents.
        trajectories += children(trajectory, "subagent_trajectories")


def _steps(trajectory: Json, steps: list[Json], trial: str | None) -> Iterator[Json | Skipped]:
    for step in steps:
        usage, calls = _usage(step, "metrics"), count(step, "llm_call_count")
        if step.get("is_copied_context"):
            yield COPIED
        elif calls or (usage and calls is None):
            yield _call(trajectory, step, usage, trial) | {"calls": calls or 1}


def _usage(holder: Json, key: str) -> Json:
    usage = pick(child(holder, key), METRICS, GETTERS, {})
    return usage if "prompt" in usage or "output" in usage else {}


def _call(trajectory: Json, step: Json, usage: Json, trial: str | None) -> Json:
    time = moment(step, "timestamp")
    run = text(trajectory, "session_id"), text(trajectory, "trajectory_id")
    # A session's id is shared by its subagents and continuations, whose steps count from 1 again.
    facts = (
        *run,
        time or trial,
        count(step, "step_id"),
        usage.get("prompt") if step.get("step_id") else None,
    )
    return {
        **usage,
        "request_id": made_id("atif", *facts) if any((*run, time, trial)) else None,
        "timestamp": time,
        "model": text(step, "model_name") or text(loose_child(trajectory, "agent"), "model_name"),
        "effort": label(step, "reasoning_effort"),
    }


FORMAT = Format(
    name="atif",
    description="Agent trajectories in ATIF",
    recognises=records.marked_by(rb'"schema_version"\s*:\s*"ATIF-'),
    read=read,
    rank=40,
)
