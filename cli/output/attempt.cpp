#include "cli/output/attempt.hpp"

#include "cli/platform/system.hpp"
#include "filter/base/text.hpp"

namespace tabook {

void attempt(Workspace& workspace, Report& report, const std::function<void()>& work) {
    try {
        work();
    } catch (const Refusal& refusal) {
        workspace.diagnostics.add(refusal.diagnostic);
    } catch (const Failure& failure) {
        report.fail(failure.what());
    } catch (const fs::filesystem_error& error) {
        report.fail(cat("cannot use ", error.path1().string(), ": ", error.code().message()));
    } catch (const std::bad_alloc&) {
        report.fail("out of memory");
    } catch (const std::exception& error) {
        report.fail(cat("tabook has gone wrong (", error.what(),
                        ")\nthis is a fault in tabook, not in your book; please report it, with the book if you can"));
    }
}

int run_program(const std::function<void(Workspace&, Report&)>& work) noexcept {
    try {
        prepare_process();
        Workspace workspace;
        Report report(workspace);
        attempt(workspace, report, [&] { work(workspace, report); });
        return report.finish();
    } catch (const std::exception&) {
        return failed; // the report itself could not be written
    }
}

} // namespace tabook
