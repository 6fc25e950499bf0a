// tabook check: all that a build would say of the book, without the build.
#include "cli/commands.hpp"
#include "cli/project.hpp"
#include "formats/paper_riddles.hpp"
#include "formats/print/page.hpp"
#include "formats/site/site.hpp"

namespace tabook {

void check(const Options& options, Report& report) {
    const Project project = load_project(options, report);
    if (!project.numbers.empty()) {
        const Job job = project.job(report);
        check_site(job);
        for (const Edition edition : {Edition::epub, Edition::print}) plan_riddles(job, edition);
    }
    measure_page(project.book.settings);
}

} // namespace tabook
