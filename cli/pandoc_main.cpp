// tabook-pandoc: the Pandoc filter. Pandoc runs it with the name of the format that it is to write.
#include "cli/commands.hpp"
#include "cli/project.hpp"
#include "cli/system.hpp"
#include "filter/limits.hpp"
#include "filter/pairing.hpp"
#include "filter/pandoc/headings.hpp"
#include "filter/read.hpp"
#include "filter/text.hpp"
#include "formats/pandoc/filter.hpp"

using namespace tabook;

namespace {

void filter(std::string_view format, Report& report) {
    if (format.starts_with('-') || is_terminal(stdin))
        return write_stream(stdout,
                            "tabook-pandoc " TABOOK_VERSION " numbers and shuffles a gamebook within Pandoc:\n\n"
                            "  pandoc --filter tabook-pandoc book.md -o book.docx\n");
    const std::string text = read_file("-", limits::pandoc_json_bytes);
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
    if (!report.blocked()) write_stream(stdout, make_pandoc_json(project.job(report), std::move(document), format));
}

} // namespace

int main(int count, char** arguments) {
    return run_program([&](Report& report) { filter(count > 1 ? arguments[1] : "", report); });
}
