"""Why one model costs more than another on the same tasks, as a waterfall."""

from itertools import accumulate

from duckdb import DuckDBPyConnection

from inferdex.database import records
from inferdex.report.blocks import Block, Figure, Missing
from inferdex.report.charts.axes import DOLLARS, linear_axis
from inferdex.report.charts.rows import BAR, row_plot
from inferdex.report.charts.theme import BLUE, GREY, ORANGE
from inferdex.report.sections.workload_costs import Workload
from inferdex.report.wording import multiple, sentence
from inferdex.wording import counted, dollars

FACTORS = {"calls": "number of calls", "unsplit": "tasks with only a bill"}

# The starkest reversal that is beyond noise, or failing one, the pair with the widest gap.
PAIR = """
select comparisons.*, coalesce(cost_ratio_low > 1 and listed_usd_per_mtok_a < listed_usd_per_mtok_b,
    false) as is_reversal
from comparisons
semi join (from cost_attribution where factor <> 'unsplit') using (workload, model_a, model_b)
where workload = $workload and cost_usd_a > 0 and cost_usd_b > 0
order by is_reversal desc, abs(cost_usd_a - cost_usd_b) desc, model_a, model_b limit 1
"""


def waterfall(db: DuckDBPyConnection, workload: Workload) -> Block:
    pairs = records(db, PAIR, {"workload": workload.name}) if workload.unit == "task" else []
    if not pairs:
        remedy = "requests of two models, with task ids and token counts."
        return Missing("No gap in cost can be split into causes", remedy)
    [pair] = pairs
    rows = records(
        db,
        "from cost_attribution where (workload, model_a, model_b) = ($workload, $model_a, $model_b)"
        " order by usd_per_task, factor",
        pair,
    )
    # The table runs from B to A; the chart runs from the cheaper to the dearer.
    sign = 1 if pair["cost_usd_a"] >= pair["cost_usd_b"] else -1
    cheap, dear = ("b", "a")[::sign]
    start, end = (float(pair[f"cost_usd_{side}"]) for side in (cheap, dear))
    steps = [
        (FACTORS.get(row["factor"], row["factor"].replace("_", " ")), sign * row["usd_per_task"])
        for row in rows[::-sign]
        if row["usd_per_task"]
    ]
    totals = list(accumulate((usd for _, usd in steps), initial=start))
    plot = row_plot(
        [pair[f"model_{cheap}"], *(sentence(name) for name, _ in steps), pair[f"model_{dear}"]],
        [dollars(start), *("+−"[usd < 0] + dollars(abs(usd)) for _, usd in steps), dollars(end)],
        linear_axis(totals, "Dollars per task", DOLLARS, zero=True),
    )
    links = [{"x": total, "y": y, "y2": y + 1} for y, total in enumerate(totals)]
    plot.add("rule", links, when="!narrow", color=GREY, strokeWidth=0.7)
    bars = [
        {"x": totals[y], "x2": totals[y + 1], "y": y + 1, "color": ORANGE if usd > 0 else BLUE}
        for y, (_, usd) in enumerate(steps)
    ]
    bars += [{"x": 0, "x2": x, "y": y, "color": GREY} for x, y in [(start, 0), (end, len(totals))]]
    plot.add("rule", bars, strokeWidth=BAR)
    title = f"{pair[f'model_{dear}']} costs {multiple(end / start)} times as much as "
    title += pair[f"model_{cheap}"] + " despite a lower list price" * pair["is_reversal"]
    interval = ""
    if pair["cost_ratio_low"] and pair["cost_ratio_high"]:
        low, high = sorted(pair[f"cost_ratio_{end}"] ** sign for end in ("low", "high"))
        interval = f"The ratio's 95% interval is {multiple(low)} to {multiple(high)}. "
    return Figure(
        "attribution",
        title + (f"; the largest cause is {steps[0][0]}" if steps and steps[0][1] > 0 else ""),
        f"{workload.label}: the mean gap on {counted(pair['shared_tasks'], 'shared task')}, "
        "split by Shapley values.",
        plot,
        rows,
        workload.source,
        f"This is the widest {'sure reversal' if pair['is_reversal'] else 'gap'}; "
        f"inferdex compare shows any pair. {interval}{workload.basis}",
        key={"Adds to the cost": ORANGE, "Takes from it": BLUE},
    )
