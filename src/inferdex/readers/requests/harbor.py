"""Harbor's trial results. A trial's folder records its calls up to three times over."""

from collections.abc import Iterator
from pathlib import Path

from inferdex.readers.protocol import Format, InputFile, Reading, ReadOptions, Skipped
from inferdex.readers.requests import atif, harbor_trials, records
from inferdex.readers.requests.fields import Json, Shape, blaming, child, children, pick, text
from inferdex.readers.requests.usage import GETTERS, as_reading

TOTALS: Shape = {
    "n_input_tokens": "prompt",
    "n_cache_tokens": "cached",
    "n_output_tokens": "output",
}
OWN_LOG = Skipped("agents' own files, whose calls are in their Harbor trajectories", 1)
NEVER_RAN = Skipped("trials in which no agent ran", 1)


def read(file: InputFile, options: ReadOptions) -> Reading:
    return as_reading([OWN_LOG] if _is_agents_own_file(file) else _calls(file))


def _calls(file: InputFile) -> Iterator[Json | Skipped]:
    document, folder = records.read_document(file), file.path.parent
    with blaming(file.name):
        if "trial_results" not in document:
            yield from _trial(document, folder)
        for result in children(document, "trial_results"):  # A whole job's.
            yield from _trial(result, folder / Path(text(result, "trial_name") or "-").name)


def _trial(result: Json, folder: Path) -> Iterator[Json | Skipped]:
    """The trajectories' calls, under the ids that `atif` gives them, or else the totals."""
    trial = harbor_trials.trial_of(result)
    calls = [
        call
        for path in harbor_trials.trajectories_in(folder)
        for call in atif.calls_in(InputFile(path, str(path)), trial)
    ]
    if any(isinstance(call, dict) for call in calls):
        yield from calls
        return
    stages = [result] if result.get("agent_result") else children(result, "step_results")
    contexts = [context for stage in stages if (context := child(stage, "agent_result"))]
    if not contexts:
        yield NEVER_RAN
    trial_id = text(result, "id") or trial["trial"]
    for number, context in enumerate(contexts):
        by_model = child(context, "model_usage")
        usages = {name: child(by_model, name) for name in by_model} or {trial["model"]: context}
        for name, usage in usages.items():
            model = text({"model": name}, "model")
            yield {
                **trial,
                **pick(usage, TOTALS, GETTERS, {}),
                "request_id": f"harbor:{trial_id}:{number}:{model}",
                "model": model,
            }


def _is_agents_own_file(file: InputFile) -> bool:
    return any(
        folder.name == "agent"
        and (folder / "trajectory.json").is_file()
        and any((above / harbor_trials.RESULT).is_file() for above in folder.parents[:3])
        for folder in file.path.absolute().parents
    )


FORMAT = Format(
    name="harbor",
    description="Harbor trial results, with the trajectories beside them",
    recognises=lambda file: harbor_trials.is_result(file) or _is_agents_own_file(file),
    read=read,
    rank=42,  # After `atif`, and before the formats of the agents' own logs.
)
