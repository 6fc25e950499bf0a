#include "cli/pandoc.hpp"

#include "cli/project.hpp"
#include "filter/limits.hpp"
#include "filter/pairing.hpp"
#include "filter/pandoc/headings.hpp"
#include "filter/read.hpp"
#include "filter/text.hpp"
#include "formats/pandoc/filter.hpp"

namespace tabook {

std::string filter_pandoc(std::string_view text, std::string_view format, Report& report) {
    if (text.size() > limits::pandoc_json_bytes)
        refuse_size({}, cat("Pandoc's JSON is longer than ", limits::pandoc_json_bytes / limits::megabyte, " MB"),
                    "split the book");
    PandocDocument document = read_pandoc(text, report.sources, report.diagnostics);
    Settings settings = make_settings(document.settings, {}, report.diagnostics);
    Wording wording(settings, report.diagnostics);
    pair_brackets(document.blocks);
    settle_heading_ids(document.blocks, settings.start);
    std::vector<Nodes> files;
    files.push_back(std::move(document.blocks));

    Project project{
        make_book(std::move(settings), std::move(files), report.sources, {.from_pandoc = true}, report.diagnostics),
        std::move(wording)};
    give_numbers(project, {.command = "filter", .arguments = {"-"}}, report);
    return report.blocked() ? "" : make_pandoc_json(project.job(report), std::move(document), format);
}

} // namespace tabook
