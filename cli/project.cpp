#include "cli/project.hpp"

#include "filter/decode.hpp"
#include "filter/read.hpp"
#include "filter/text.hpp"
#include "formats/numbering.hpp"

#include <cstdlib>

namespace tabook {
namespace {

std::optional<long long> source_date_epoch() {
    constexpr long long year_10000 = 253'402'300'800;
    const char* text = std::getenv("SOURCE_DATE_EPOCH");
    if (text == nullptr || *text == '\0') return std::nullopt;
    const auto seconds = parse_integer(text);
    if (!seconds || *seconds < 0 || *seconds >= year_10000)
        throw Failure(cat("SOURCE_DATE_EPOCH must be a number of seconds, not ", quote(text)));
    return seconds;
}

} // namespace

Job Project::job(Diagnostics& diagnostics) const {
    return {book, numbers, wording, theme, diagnostics, source_date_epoch()};
}

Project load_project(const Options& options, Report& report) {
    if (options.arguments.empty())
        throw Failure("no book was named\ngive its Markdown file, as in: tabook --format=site book.md");
    std::vector<Place> files;
    for (const fs::path& path : options.arguments)
        files.push_back(load_source(report.sources, path, report.diagnostics));
    Manuscript manuscript = read_settings(report.sources, files, options.settings, report.diagnostics);
    Wording wording(manuscript.settings, report.diagnostics);
    Book book =
        read_book(std::move(manuscript), report.sources, wording.quotes(), options.link_options(), report.diagnostics);

    Project project{std::move(book), std::move(wording)};
    project.stem = options.arguments[0] == "-" ? "book" : options.arguments[0].stem().string();
    for (const Source& source : report.sources) project.inputs.push_back(source.path());
    for (const Asset& asset : project.book.assets) project.inputs.push_back(asset.path);
    if (auto numbers = number_sections(project.book, report.diagnostics); !report.diagnostics.has_errors())
        project.numbers = std::move(*numbers);
    report.summarise(summarise(project.book), options.command == "check");
    return project;
}

} // namespace tabook
