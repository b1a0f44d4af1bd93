"""The child process that runs dbt, which keeps its database locked until the process ends.

It takes dbt's arguments, and reports on standard output as lines of JSON.
"""

import gc
import json
import os
import sys
import threading
from typing import Any

REPORTS = sys.stdout


def report(**message: Any) -> None:
    REPORTS.write(json.dumps(message) + "\n")
    REPORTS.flush()


def report_progress(event: Any) -> None:
    if event.info.name == "LogStartLine":
        report(running=event.data.node_info.node_name, done=event.data.index, of=event.data.total)


def exit_with_parent() -> None:
    """The parent holds our input open, so its end means that nobody wants this build any more."""
    while os.read(sys.stdin.fileno(), 1):
        pass
    os._exit(1)


def main() -> None:
    threading.Thread(target=exit_with_parent, daemon=True).start()
    sys.stdout = sys.stderr
    # dbt makes millions of long-lived objects, which the collector would scan again and again.
    gc.set_threshold(1_000_000, 50, 100)
    from dbt.cli.main import dbtRunner

    outcome = dbtRunner(callbacks=[report_progress]).invoke(sys.argv[1:])
    if outcome.exception:
        report(failed="dbt", kind="start", message=str(outcome.exception))
    for result in getattr(outcome.result, "results", []):
        if result.status in ("error", "fail"):
            report(
                failed=result.node.name,
                kind="rows" if result.status == "fail" else "error",
                message=result.message,
                count=result.failures,
                sql=getattr(result.node, "compiled_code", None),
            )
    gc.freeze()  # Or exiting would scan them all once more.
    sys.exit(0 if outcome.success else 1)


if __name__ == "__main__":
    # DuckDB and Arrow import pandas whenever it is installed, which takes long and is not needed.
    sys.modules["pandas"] = None  # type: ignore[assignment]
    main()
