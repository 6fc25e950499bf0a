#include "tests/probe/probe.hpp"

#include "filter/base/text.hpp"

#include <nlohmann/json.hpp>

#include <array>
#include <iostream>

namespace tabook::probe {
namespace {

nlohmann::json range_of(Place place, const Sources& sources) {
    const SavedFile& saved = sources[place.file].saved();
    const auto byte_at = [&](std::size_t offset) {
        return saved.encoding().empty() ? saved.offset_of(offset)
                                        : saved.encoded(saved.text().substr(0, saved.offset_of(offset))).value().size();
    };
    return {{"file", sources[place.file].name()}, {"from", byte_at(place.offset)}, {"to", byte_at(place.end())}};
}

nlohmann::json index_of(const Book& book, const Sources& sources) {
    constexpr std::array kinds{"section", "heading", "entry", "rule", "table", "file", "kind", "term"};
    nlohmann::json index{{"names", nlohmann::json::array()}, {"prose", nlohmann::json::array()}};
    for (const Mention& each : book.mentions.all())
        index["names"]
            .emplace_back(range_of(each.place, sources))
            .update({{"kind", kinds.at(static_cast<std::size_t>(each.kind))},
                     {"name", each.name},
                     {"defines", each.defines}});
    for (const Text* text : prose_of(book)) {
        nlohmann::json stretches = nlohmann::json::array();
        for (const Origin& origin : text->origins)
            stretches.emplace_back(range_of(origin.place, sources))
                .update({{"text", text->text.substr(origin.at, origin.size)}, {"verbatim", origin.verbatim}});
        index["prose"].push_back({{"text", text->text}, {"stretches", std::move(stretches)}});
    }
    return index;
}

} // namespace

void print_index(const Book& book, const Sources& sources) { std::cout << index_of(book, sources) << '\n'; }

} // namespace tabook::probe
