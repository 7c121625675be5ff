"""Draws docs/images/performance.svg: CPU time against board size, beside the peers."""

from collections.abc import Callable, Sequence

from harness import ROOT, SOLVER_EXITS, Bench, Command
from suite_sat import list_all, pairwise_file

PLOT = ROOT / "docs" / "images" / "performance.svg"
SECONDS_TO_END_A_CURVE = 1.0

Curves = dict[str, Callable[[int], Command]]

LAYOUT = f"""
set terminal svg size 900,380 font "sans-serif,13" background "white"
set output "{PLOT.name}"
set multiplot layout 1,2
set grid; set logscale y; set yrange [0.0005:300]; set key top left reverse Left
set xlabel "n"; set ylabel "CPU seconds"
"""


def points(bench: Bench, command: Callable[[int], Command], sizes: Sequence[int]) -> str:
    lines = []
    for n in sizes:
        seconds = bench.run(command(n), SOLVER_EXITS).cpu
        lines.append(f"{n} {seconds}\n")
        if seconds > SECONDS_TO_END_A_CURVE:
            break
    return "".join(lines) + "e\n"


def panel(bench: Bench, title: str, sizes: Sequence[int], curves: Curves) -> str:
    styles = ", ".join(f"'-' title '{name}' with linespoints linewidth 2" for name in curves)
    data = "".join(points(bench, command, sizes) for command in curves.values())
    return f"set title '{title}'\nplot {styles}\n{data}"


def measure(bench: Bench) -> None:
    one: Curves = {
        "nq-sat": lambda n: [bench.nq_sat, "-n", n, "--format", "list"],
        "nq-sat --engine fast":
            lambda n: [bench.nq_sat, "-n", n, "--format", "list", "--engine", "fast"],
        "picosat": lambda n: ["picosat", pairwise_file(bench, "-n", n)],
        "clasp": lambda n: ["clasp", pairwise_file(bench, "-n", n)],
    }
    every: Curves = {
        "nq-sat --all": lambda n: list_all(bench, "-n", n),
        "nq-sat count": lambda n: [bench.nq_sat, "count", "-n", n, "--threads", 1],
        "picosat --all": lambda n: ["picosat", "--all", pairwise_file(bench, "-n", n)],
        "clasp -n 0": lambda n: ["clasp", "-n", 0, pairwise_file(bench, "-n", n)],
    }
    script = bench.folder / "plot"
    script.write_text(
        LAYOUT + "set logscale x\n"
        + panel(
            bench, "One solution", (10, 20, 50, 100, 150, 200, 300, 500, 1000, 3000, 10_000), one
        )
        + "unset logscale x\n" + panel(bench, "All solutions", range(8, 19), every))
    bench.run(["env", "--chdir", PLOT.parent, "gnuplot", script])
    bench.report("time against board size", f"drawn in {PLOT.relative_to(ROOT)}")
