"""How soon `validate` finds each fault of tests/faulty, beside plain boards and random 3-SAT.

The other two get the same judge, by way of `validate --replay`. FAULTS names faults to try alone.
"""

import json
import os
import random
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness import ROOT, Bench
from solvers import on_all_cores, validate

SECONDS = 10
SMALL_AREAS = ("parsing", "propagation")
RANDOM_FORMULAS = 100


@dataclass(frozen=True)
class Fault:
    name: str
    mode: str
    area: str
    projected: bool

    @property
    def question(self) -> str:
        return "sat" if self.mode == "proof" else self.mode


def solver_path(bench: Bench) -> Path:
    return bench.build / "tests/faulty/faulty-solver"


def list_faults(bench: Bench) -> list[Fault]:
    bench.run([solver_path(bench), "--list-faults"])
    rows = [line.split("\t") for line in bench.output.read_text().splitlines()]
    chosen = os.environ.get("FAULTS", "").split()
    return [Fault(name, mode, area, "projection" in text)
            for name, mode, area, text in rows if name in chosen or not chosen]


def solver_words(bench: Bench, fault: Fault) -> list[str]:
    if fault.mode == "ipasir":
        return ["--ipasir", str(bench.build / "tests/faulty/libfaulty-ipasir.so")]
    tails: dict[str, list[str]] = {"sat": [], "proof": ["{proof}"]}
    tail = tails.get(fault.mode, [f"--{fault.mode}"])
    return ["--", str(solver_path(bench)), "--fault", fault.name, "{cnf}", *tail]


def environment_for(fault: Fault) -> dict[str, str]:
    return {**os.environ, "FAULTY_SOLVER_FAULT": fault.name}


def hunt(bench: Bench, fault: Fault) -> Any:
    """The first failure, or None."""
    mode = ["--mode", fault.mode] if fault.mode in ("all", "count") else []
    options = ["--time", str(SECONDS), "--fail-fast", *mode] + ["--projected"] * fault.projected
    if fault.area not in SMALL_AREAS:
        options.append("--no-shrink")
    report = validate(bench, options + solver_words(bench, fault), environment_for(fault))
    return report["failures"][0] if report["failures"] else None


def random_3sat(variables: int, chance: random.Random) -> str:
    clauses = [[chance.choice((v, -v)) for v in chance.sample(range(1, variables + 1), 3)]
               for _ in range(round(4.26 * variables))]
    lines = [f"p cnf {variables} {len(clauses)}", *(f"{a} {b} {c} 0" for a, b, c in clauses)]
    return "\n".join(lines) + "\n"


def plain_board(bench: Bench, n: int) -> str:
    bench.run([bench.nq_sat, "encode", "-n", n])
    return bench.output.read_text()


def write_rival(folder: Path, mode: str, formulas: list[str]) -> list[Path]:
    """Makes a folder that `validate --replay` takes, and returns its cases."""
    folder.mkdir()
    (folder / "failure.json").write_text(json.dumps({
        "format": "nq-sat failure", "version": 1, "mode": mode, "projected": False,
        "strict": False, "timeout": 2, "kind": "wrong-model", "small": {"layouts": []}}))
    paths = [folder / f"{i}.cnf" for i in range(len(formulas))]
    for path, text in zip(paths, formulas):
        if mode == "ipasir":
            text = "p inccnf\n" + text.partition("p cnf")[2].partition("\n")[2] + "a 0\n"
        path.write_text(text)
    return paths


def write_rivals(bench: Bench, mode: str) -> tuple[list[Path], list[Path]]:
    """Nobody lists or counts the models of large formulas, so those modes get smaller ones."""
    most_n, most_variables = (9, 40) if mode in ("all", "count") else (30, 150)
    chance = random.Random(0)
    sizes = [10 + (most_variables - 10) * i // (RANDOM_FORMULAS - 1)
             for i in range(RANDOM_FORMULAS)]
    return (write_rival(bench.folder / f"boards-{mode}", mode,
                        [plain_board(bench, n) for n in range(1, most_n + 1)]),
            write_rival(bench.folder / f"random-{mode}", mode,
                        [random_3sat(size, chance) for size in sizes]))


def try_rival(bench: Bench, fault: Fault, cases: list[Path]) -> str:
    began = time.perf_counter()
    for count, case in enumerate(cases, 1):
        run = subprocess.run(
            [str(bench.nq_sat), "validate", "--replay", str(case), *solver_words(bench, fault)],
            env=environment_for(fault), capture_output=True, check=False)
        bench.expect(run.returncode in (0, 1, 3), f"{fault.name}: {run.stderr!r}")
        if run.returncode == 1:
            return f"case {count}, {time.perf_counter() - began:.2f} s"
    return "missed"


def report_hunt(bench: Bench, fault: Fault, failure: Any, boards: str, formulas: str) -> None:
    found = "missed" if not failure else (
        f"case {failure['after_cases']}, {failure['after_seconds']:.2f} s ({failure['kind']})")
    bench.report(
        f"{fault.area}: {fault.name}", f"{found}; plain boards: {boards}; random 3-SAT: {formulas}",
        f"{SECONDS} s", bool(failure))
    if failure and fault.area in SMALL_AREAS:
        clauses, seconds = failure["small"]["clauses"], failure["shrink_seconds"]
        bench.report(
            f"shrinking {fault.name}",
            f"from {failure['original']['clauses']} clauses to {clauses} in {seconds:.2f} s",
            "20 clauses, 10 s", clauses <= 20 and seconds <= 10)


def own_work(bench: Bench) -> None:
    for name in ("picosat", str(solver_path(bench))):
        report = validate(bench, ["--cases", 150, "--", name, "{cnf}"])
        own, solver = report["own_cpu_seconds"], report["solver_cpu_seconds"]
        bench.report(
            f"own work on 150 small cases, {Path(name).name}",
            f"{own:.2f} s, {own / solver:.2f} times the solver's ({solver:.2f} s)",
            "below 1", own < solver)


def measure(bench: Bench) -> None:
    subprocess.run([ROOT / "scripts/build", "faulty-solver", "faulty-ipasir"], check=True)
    faults = list_faults(bench)
    rivals = {mode: write_rivals(bench, mode) for mode in {fault.question for fault in faults}}

    def race(fault: Fault) -> tuple[Any, str, str]:
        boards, formulas = (try_rival(bench, fault, cases) for cases in rivals[fault.question])
        return hunt(bench, fault), boards, formulas

    results = []
    for fault, result in zip(faults, on_all_cores(race, faults)):
        report_hunt(bench, fault, *result)
        results.append(result)
    found = [sum(bool(entry) and entry != "missed" for entry in column) for column in zip(*results)]
    bench.report(
        f"faults found, of {len(faults)}",
        f"`validate` {found[0]}, plain boards {found[1]}, random 3-SAT {found[2]}",
        "all", found[0] == len(faults))
    own_work(bench)
