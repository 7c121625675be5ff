// The header from C++.
#include <nqsat/nqsat.h>

#include <memory>
#include <set>
#include <vector>

using Boards = std::set<std::vector<int>>;

int main() {
    nqsat_problem *made = nullptr;
    if (nqsat_problem_new(8, &made, nullptr) != NQSAT_OK) return 1;
    const std::unique_ptr<nqsat_problem, void (*)(nqsat_problem *)> problem(made,
                                                                            nqsat_problem_free);
    const auto keep = [](const int *columns, int n, void *boards) {
        return static_cast<Boards *>(boards)->emplace(columns, columns + n).second;
    };
    Boards boards;
    nqsat_result *result = nullptr;
    const nqsat_status status =
        nqsat_enumerate(problem.get(), nullptr, keep, &boards, &result, nullptr);
    nqsat_result_free(result);
    return status == NQSAT_OK && boards.size() == 92 ? 0 : 1;
}
