"""A Harbor trial's folder: `result.json` has the task and grade, and `agent/` has the calls."""

from pathlib import Path

from inferdex.readers.protocol import InputFile
from inferdex.readers.requests import records
from inferdex.readers.requests.fields import Json, blaming, child, fraction, label, moment, text

RESULT = "result.json"
AGENT_FOLDERS = ("agent", "steps/*/agent")

is_result = records.marked_by(rb'"trial_name"\s*:', rb'"(task_checksum|agent_info)"\s*:')


def trial_of(result: Json) -> Json:
    """The request columns that hold for every call of a trial."""
    agent = child(result, "agent_info")
    rewards = child(child(result, "verifier_result"), "rewards")
    # Of several rewards, only the one named `reward` is known to be the grade.
    grade = next(iter(rewards)) if len(rewards) == 1 else "reward"
    settings = child(child(child(result, "config"), "agent"), "kwargs")
    failure = label(child(result, "exception_info"), "exception_type")
    return {
        "finish_reason": "time_limit" if failure == "AgentTimeoutError" else None,
        "timestamp": moment(child(result, "agent_execution"), "started_at")
        or moment(result, "started_at"),
        "model": text(child(agent, "model_info"), "name"),
        "effort": label(settings, "reasoning_effort"),
        "workload": text(result, "source"),
        "task": text(result, "task_name"),
        "trial": text(result, "trial_name"),
        "label": text(agent, "name"),
        "role": "solver",
        "score": None if result.get("reward_valid") is False else fraction(rewards, grade),
    }


def trial_around(file: InputFile) -> Json:
    """The trial whose agent wrote this trajectory, if it lies in a trial's folder."""
    for folder in file.path.absolute().parents[1:4]:
        result = InputFile(folder / RESULT, str(folder / RESULT))
        if file.path.absolute() in trajectories_in(folder) and result.path.is_file():
            with blaming(result.name):
                return trial_of(records.read_document(result)) if is_result(result) else {}
    return {}


def trajectories_in(folder: Path) -> list[Path]:
    return sorted(
        path for each in AGENT_FOLDERS for path in folder.glob(f"{each}/trajectory*.json")
    )
