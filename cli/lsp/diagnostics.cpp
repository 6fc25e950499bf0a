#include "cli/lsp/features.hpp"

#include "filter/base/text.hpp"

namespace tabook::lsp {
namespace {

int level_of(Severity severity) { return severity == Severity::error ? 1 : severity == Severity::warning ? 2 : 3; }

} // namespace

std::map<std::string, Json> diagnostics_of(const Analysis& book, const Library& library) {
    const Sources& sources = book.sources();
    std::map<std::string, Json> all;
    if (sources.empty()) return all;
    std::vector<std::string> uris;
    for (const Source& source : sources) uris.push_back(library.uri_for(source.path()));
    const auto add = [&](Place place, Json item) {
        // What concerns the whole book stands at its top.
        if (!place.known()) place = Place{0};
        item.update({{"range", range_of(sources, place)}, {"source", "tabook"}});
        all[uris[place.file]].push_back(std::move(item));
    };
    for (const Diagnostic& each : book.diagnostics) {
        Json item{{"severity", level_of(severity_of(each.problem))},
                  {"code", code_of(each.problem)},
                  {"message", cat(each.message, each.hint.empty() ? "" : "\n", each.hint)}};
        if (const std::vector<Fix> fixes = fixes_for(book, each); !fixes.empty())
            item["data"] = {{"fix", each.fix && each.fix->sure ? "sure" : "offered"}};
        if (each.other.known())
            item["relatedInformation"].push_back(
                {{"location", {{"uri", uris[each.other.file]}, {"range", range_of(sources, each.other)}}},
                 {"message", each.other_message}});
        add(each.place, std::move(item));
    }
    if (!book.failure.empty()) add({}, {{"severity", level_of(Severity::error)}, {"message", book.failure}});
    return all;
}

} // namespace tabook::lsp
