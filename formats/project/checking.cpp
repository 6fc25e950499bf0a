#include "formats/project/checking.hpp"

#include "formats/compose/paper_riddles.hpp"
#include "formats/numbering/numbering.hpp"
#include "formats/page/measures.hpp"
#include "formats/site/site.hpp"

namespace tabook {

void check_editions(const Project& project, Workspace& workspace) {
    measure_page(project.book.settings);
    if (project.numbers.empty()) return;
    const Job job = project.job(workspace);
    check_holes(job.book, job.numbers, workspace.diagnostics);
    check_site(job);
    for (const Edition edition : {Edition::epub, Edition::print}) plan_riddles(job, edition);
}

} // namespace tabook
