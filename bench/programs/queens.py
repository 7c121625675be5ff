"""A backtracker as a student writes one, with a slip to switch on. It prompts for the size.

Usage: queens.py one|all|count SLIP    Any other word than a slip gives the right program.
"""

import itertools
import sys
from collections.abc import Iterator

PRINTS, SLIP = sys.argv[1:]
N = int(input("Enter the number of queens: "))
visits = [0] * (8 if SLIP == "array-of-eight" else N)


def is_safe(board: list[int], column: int) -> bool:
    row = len(board)
    for other_row, other in enumerate(board):
        if SLIP == "only-previous-row" and other_row < row - 1:
            continue
        if other == column and SLIP != "no-column-test":
            return False
        if SLIP == "scan-stops-early" and other_row == 0:
            continue
        across = column - other if SLIP == "no-abs" else abs(column - other)
        down = row - other_row
        if across == down or (SLIP == "negative-index" and across == N - down):
            return False
    return True


def solutions(board: list[int]) -> Iterator[list[int]]:
    if len(board) == N:
        yield board
        return
    width = N - 1 if SLIP == "last-column-skipped" and N > 1 else N
    if SLIP == "mirror-forgets-middle" and not board:
        width = max(1, N // 2)
    for column in range(width):
        if is_safe(board, column):
            visits[column] += 1
            yield from solutions([*board, column])
            if SLIP == "no-backtracking":
                return


def draw(board: list[int]) -> None:
    for queen in board:
        print(*("Q" if column == queen else "." for column in range(N)))
    print()


if SLIP == "formula-for-every-size" and N > 3:
    found = [[*range(1, N, 2), *range(0, N, 2)]]
else:
    found = list(itertools.islice(solutions([]), 1 if PRINTS == "one" else None))
if SLIP == "list-not-copied":
    found = found[-1:] * len(found)
print()
if PRINTS == "count":
    print("Total solutions:", len(found) * (2 if SLIP == "mirror-forgets-middle" and N > 1 else 1))
elif not found:
    print("No solution")
else:
    for solution in found:
        draw(solution)
