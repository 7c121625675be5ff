"""`validate` on Debian's solvers: five minutes on each of 11 settings, without a false alarm.

ALARM_SECONDS sets another time. Failures are saved under build/alarms.
"""

import os
from typing import Any

from harness import Bench
from solvers import SOLVERS, on_all_cores, validate

ENUMERATORS = {
    "picosat --all": ["picosat", "--all", "{cnf}"],
    "clasp -n 0": ["clasp", "-n", "0", "{cnf}"],
}


def settings() -> dict[str, list[str]]:
    plain = {name: ["--", *command] for name, command in SOLVERS.items()}
    plain["cadical, with proofs"] = [*plain.pop("cadical"), "{proof}"]
    return plain | {
        f"`{name}`, mode {mode}": ["--mode", mode, "--", *command]
        for name, command in ENUMERATORS.items() for mode in ("all", "count")}


def kinds(findings: Any) -> str:
    return ", ".join(f"{found['kind']} {found['cases']}" for found in findings) or "none"


def measure(bench: Bench) -> None:
    seconds = os.environ.get("ALARM_SECONDS", "300")
    options = ["--time", seconds, "-o", str(bench.build / "alarms")]

    def run(words: list[str]) -> Any:
        return validate(bench, options + words)

    for name, report in zip(settings(), on_all_cores(run, settings().values())):
        bench.report(
            f"`validate` for {seconds} s on {name}",
            f"{report['decided']} of {report['total']['cases']} cases decided; "
            f"failures: {kinds(report['failures'])}; notes: {kinds(report['notes'])}",
            "no failure", report["status"] == "passed")
