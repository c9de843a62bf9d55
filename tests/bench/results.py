"""What was measured, and how it stands against the targets."""

import math
import statistics

# The ratio's two sides, whose medians are divided, and the most that it may be.
RATIOS = {
    "any_click": ("slowest_click", "one_button_beside_any", 4),
    "reveal": ("reveal", "floor", 2),
    "burst": ("burst", "floor", 6),
    "devices_growth": ("reveal_2400", "reveal", 12),
    "any_press": ("slowest_press", "one_button", 2),
    "click": ("press_reveal", "one_button", 2),
    "standings_growth": ("standings_2000", "standings_200", 2),
    "review_growth": ("review_2000", "review_200", 10),
    "whole_group": ("question_400", "question_1", 2),
}
OTHER_RATIOS = {
    "review_200_to_1": ("review_200", "review_1", 3),
    "frame_720": ("frame_720", "detector_720", 4),
    "frame_1080": ("frame_1080", "detector_1080", 4),
    "reveal_while_reading": ("reveal_32_while_reading", "reveal_32", 1.5),
    "command_full_to_empty": ("command_full", "command_empty", 1.2),  # the same, but for noise
}
# The most megabytes. A game keeps its own turns, so 1,000 of them cannot cost nothing at all.
MEMORY = {"playing": 250, "xlsx_of_400": 250, "backup_of_800": 250, "growth_over_1000_turns": 5}


class Results:
    def __init__(self, repeats):
        self.repeats = repeats
        self.seconds = {}
        self.megabytes = {}
        self.counts = {}
        self.message_bytes = None

    def repeat(self, **timed):
        """In turns, so that what disturbs one disturbs all. The first round only warms up."""
        for measure in timed.values():
            measure()
        for _ in range(self.repeats):
            for name, measure in timed.items():
                self.seconds.setdefault(name, []).append(measure())

    def as_json(self):
        timings = {name: _summary(samples) for name, samples in self.seconds.items()}
        for kind in ("click", "press"):
            if alike := [each for name, each in timings.items() if name.startswith(f"{kind}_")]:
                timings[f"slowest_{kind}"] = max(alike, key=lambda each: each["median"])

        def divided(ratios):
            return {
                name: round(timings[top]["median"] / timings[bottom]["median"], 3)
                for name, (top, bottom, _) in ratios.items()
                if top in timings and bottom in timings
            }

        return {
            "ratios": divided(RATIOS),
            "other_ratios": divided(OTHER_RATIOS),
            "milliseconds": timings,
            "megabytes": {name: round(size, 1) for name, size in self.megabytes.items()},
            "counts": self.counts,
            "message_bytes": self.message_bytes,
        }

    def as_text(self):
        found = self.as_json()
        limits = {name: most for name, (*_, most) in (RATIOS | OTHER_RATIOS).items()}
        return "\n".join(
            [
                f"{'milliseconds':30}{'median':>10}{'p95':>10}{'repeats':>10}",
                *(
                    f"{name:30}{each['median']:10.1f}{each['p95']:10.1f}{each['repeats']:10}"
                    for name, each in found["milliseconds"].items()
                ),
                *_judged("ratio", found["ratios"] | found["other_ratios"], limits),
                *_judged("server's megabytes", found["megabytes"], MEMORY),
                *_judged("count", self.counts, {"commits_before_the_dials_answer": 2}),
            ]
        )


def _summary(seconds):
    ordered = sorted(1000 * each for each in seconds)
    return {
        "median": round(statistics.median(ordered), 3),
        "p95": round(ordered[math.ceil(0.95 * len(ordered)) - 1], 3),
        "repeats": len(ordered),
    }


def _judged(heading, figures, limits):
    yield f"\n{heading:32}{'measured':>10}{'at most':>10}"
    for name, figure in figures.items():
        verdict = "" if name not in limits else "met" if figure <= limits[name] else "MISSED"
        yield f"{name:32}{figure:10.2f}{limits.get(name, ''):>10}  {verdict}".rstrip()
