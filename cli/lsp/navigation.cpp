// Finding one's way: definitions, references and the outline.
#include "cli/lsp/features.hpp"

#include "filter/base/text.hpp"
#include "filter/checks/story.hpp"

namespace tabook::lsp {
namespace {

std::string heading_of(const Passage& passage) {
    const std::string title = plain_text(passage.title);
    return title.empty() ? passage.name : title;
}

} // namespace

Json definition(const Query& query) {
    const Mention* use = query.book.mention_at(query.cursor());
    const Mention* defined = use != nullptr ? query.book.definition_of(*use) : nullptr;
    return defined != nullptr ? query.location(defined->place) : Json();
}

Json references(const Query& query) {
    Json found = Json::array();
    const Mention* own = query.book.mention_at(query.cursor());
    const bool with_definition = query.params.value("/context/includeDeclaration"_json_pointer, true);
    for (const Mention& each : query.book.mentions)
        if (own != nullptr && each.kind == own->kind && each.name == own->name && (with_definition || !each.defines))
            found.push_back(query.location(each.place));
    return found;
}

Json document_symbols(const Query& query) {
    constexpr int module_kind = 2;
    constexpr int class_kind = 5;
    Json symbols = Json::array();
    for (const auto& [passage, whole] : query.book.passages()) {
        if (whole.file != query.file || trim(heading_of(*passage)).empty()) continue;
        const std::string number = query.book.number_of(passage->name);
        symbols.push_back(
            {{"name", heading_of(*passage)},
             {"detail", cat(number, number.empty() ? "" : ", ", count_of(count_words(passage->body), "word"))},
             {"kind", number.empty() ? module_kind : class_kind},
             {"range", query.range(whole)},
             {"selectionRange", query.range(whole.part(0, std::min(passage->place.length, whole.length)))}});
    }
    return symbols;
}

Json outline(const Query& query) {
    if (!query.book.project) return nullptr;
    const Book& book = query.book.project->book;
    std::set<const Passage*> sections;
    for (const Section& section : book.sections) sections.insert(&section);
    std::map<std::uint32_t, std::string> uris;
    Json passages = Json::array();
    for (const auto& [passage, whole] : query.book.passages()) {
        if (!uris.contains(whole.file)) uris[whole.file] = query.uri(whole);
        passages.push_back({{"name", passage->name},
                            {"heading", heading_of(*passage)},
                            {"section", sections.contains(passage)},
                            {"number", sections.contains(passage) ? query.book.number_of(passage->name) : ""},
                            {"words", count_words(passage->body)},
                            {"uri", uris[whole.file]},
                            {"line", query.book.sources()[whole.file].position(whole.offset).line - 1}});
    }
    return {{"title", book.settings.title}, {"lang", book.settings.lang}, {"passages", std::move(passages)}};
}

} // namespace tabook::lsp
