#include "formats/project/through_pandoc.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/pandoc/headings.hpp"
#include "filter/read/read.hpp"
#include "formats/pandoc/filter.hpp"
#include "formats/project/series.hpp"

namespace tabook {

std::string filter_pandoc(std::string_view text, std::string_view format, Workspace& workspace) {
    if (text.size() > limits::pandoc_json_bytes)
        refuse_size({}, cat("Pandoc's JSON is longer than ", limits::pandoc_json_bytes / limits::megabyte, " MB"),
                    "split the book");
    draft::PandocDocument document = draft::read_pandoc(text, workspace.sources, workspace.diagnostics);
    Settings settings = make_settings(document.settings, {}, workspace.diagnostics, ForeignKeys::pass);
    settings.own_pages = false;
    Wording wording(settings, workspace.diagnostics);
    settle_heading_ids(document.blocks, settings.start);
    std::vector<draft::Nodes> files;
    files.push_back(std::move(document.blocks));

    const ProjectRequest request;
    ReadOptions reading{.from_pandoc = true, .quotes = wording.quotes()};
    open_series(settings, request, reading, workspace);
    Book book = make_book(std::move(settings), std::move(files), workspace.sources, reading, workspace.diagnostics);
    const Project project = project_of(std::move(book), std::move(wording), workspace);
    if (workspace.diagnostics.has_errors()) return {};
    return make_pandoc_json(project.job(workspace), std::move(document), format);
}

} // namespace tabook
