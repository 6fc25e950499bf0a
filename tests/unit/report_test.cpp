// What a run says when it cannot go on.
#include "cli/output/attempt.hpp"
#include "filter/base/text.hpp"
#include "tests/unit/catch.hpp"

namespace tabook {

TEST_CASE("an internal error says whose fault it is") {
    Workspace workspace;
    Report report(workspace);
    attempt(workspace, report, [] { static_cast<void>(std::map<int, int>().at(1)); });
    CHECK(report.status() == failed);
    CHECK(contains(report.text(false), "a fault in tabook, not in your book"));
}

} // namespace tabook
