// Semantic tokens, for the names in links and rules.
#include "cli/lsp/features.hpp"

#include "filter/base/text.hpp"

namespace tabook::lsp {
namespace {

/// In the order of the legend.
enum class Colour { section, entry, rule, verb };

Colour colour_of(Mention::Kind kind) {
    if (kind == Mention::Kind::section || kind == Mention::Kind::heading) return Colour::section;
    return kind == Mention::Kind::rule ? Colour::rule : Colour::entry;
}

} // namespace

Json colour_legend() {
    return {{"tokenTypes", {"class", "variable", "function", "keyword"}}, {"tokenModifiers", Json::array()}};
}

Json colours(const Query& query) {
    const Analysis& book = query.book;
    const Place stretch = query.stretch();
    std::map<Place, Colour> tokens;
    const auto add = [&](Place place, Colour colour) {
        if (place.length > 0 && touches(place, stretch) && !contains(book.sources().text_at(place), "\n"))
            tokens.emplace(place, colour);
    };
    for (const Mention& each : book.mentions)
        if (each.kind != Mention::Kind::file) add(each.place, colour_of(each.kind));
    const auto add_verbs = [&](const WrittenRule& rule) {
        for (const Clause& clause : rule.clauses) {
            const std::string_view text = book.sources().text_at(clause.place);
            add(clause.place.part(0, static_cast<std::size_t>(std::ranges::find_if_not(text, is_alpha) - text.begin())),
                Colour::verb);
        }
    };
    if (book.project && book.project->book.game) {
        for (const Section& section : book.project->book.sections) std::ranges::for_each(section.rules, add_verbs);
        each_list(*book.project->book.game, [&](const WrittenRules& list) { std::ranges::for_each(list, add_verbs); });
    }

    // Each is given by how far it is from the one before.
    std::vector<int> data;
    int line = 0;
    int column = 0;
    for (const auto& [place, colour] : tokens) {
        const Json range = query.range(place);
        const int own_line = range["start"]["line"];
        const int own_column = range["start"]["character"];
        data.insert(data.end(), {own_line - line, own_column - (own_line == line ? column : 0),
                                 range["end"]["character"].get<int>() - own_column, static_cast<int>(colour), 0});
        line = own_line;
        column = own_column;
    }
    return {{"data", std::move(data)}};
}

} // namespace tabook::lsp
