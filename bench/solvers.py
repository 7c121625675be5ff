"""Debian's solvers as `validate` and `compare` call them, and ways to call those."""

import json
import os
import subprocess
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from harness import Bench, Command

Item = TypeVar("Item")
Result = TypeVar("Result")

SOLVERS = {
    "picosat": ["picosat", "{cnf}"],
    "cadical": ["cadical", "{cnf}"],
    "minisat": ["minisat", "{cnf}", "{out}"],
    "cryptominisat5": ["cryptominisat5", "{cnf}"],
    "clasp": ["clasp", "{cnf}"],
    "z3": ["z3", "-dimacs", "{cnf}"],
    "sat4j": ["java", "-jar", "/usr/share/java/org.ow2.sat4j.core.jar", "{cnf}"],
}


def validate(bench: Bench, arguments: Command, environment: dict[str, str] | None = None) -> Any:
    """The JSON report of a run on one thread."""
    words = [str(word) for word in arguments]
    run = subprocess.run(
        [str(bench.nq_sat), "validate", "--threads", "1", "--format", "json", "-q", *words],
        env=environment, capture_output=True, text=True, check=False)
    bench.expect(run.returncode in (0, 1, 3) and bool(run.stdout), f"{words}: {run.stderr}")
    return json.loads(run.stdout)


def compare(bench: Bench, arguments: Command, solvers: Iterable[str]) -> Any:
    """The runs in the JSON report. A wrong answer ends the benchmark."""
    commands = [word for solver in solvers for word in ("--", *SOLVERS[solver])]
    bench.run([bench.nq_sat, "compare", "--format", "json", *arguments, *commands])
    return json.loads(bench.output.read_text())["runs"]


def on_all_cores(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        yield from pool.map(work, items)
