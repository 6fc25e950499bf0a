#include "formats/compose/wording.hpp"

#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "templates/embedded.hpp"

#include <unicode/uloc.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <array>

namespace tabook {

std::string language_of(const std::string& tag) { return tag.substr(0, tag.find('-')); }

std::string region_of(const std::string& tag) {
    std::array<char, ULOC_FULLNAME_CAPACITY> full{};
    std::array<char, ULOC_COUNTRY_CAPACITY> region{};
    UErrorCode status = U_ZERO_ERROR;
    uloc_addLikelySubtags(tag.c_str(), full.data(), full.size() - 1, &status);
    uloc_getCountry(full.data(), region.data(), region.size() - 1, &status);
    return region.data();
}

Wording::Wording(const Settings& settings, Diagnostics& diagnostics)
    : right_to_left_(uloc_isRightToLeft(settings.lang.c_str()) != 0) {
    const std::string language = language_of(settings.lang);
    const auto own = embedded_file(cat("wording/", language, ".yaml"));
    if (!own)
        diagnostics.add(Problem::unknown_language, settings.place_of("lang"),
                        cat("tabook has no wording in ", quote(language), ", so its own phrases are in English"),
                        "the setting `wording` replaces any of them");
    phrases_ = YAML::Load(std::string(own ? *own : embedded_file("wording/en.yaml").value())).as<Phrases>();
    for (std::size_t i = 0; i < settings.phrases.size(); ++i)
        replace(settings.phrases[i].first, settings.phrases[i].second, settings.place_of_key("wording", i),
                diagnostics);
    if (!settings.link_format.empty()) phrases_["link"] = settings.link_format;
    if (!settings.alphabet.empty()) phrases_["alphabet"] = settings.alphabet;
}

void Wording::replace(const std::string& key, const std::string& phrase, Place place, Diagnostics& diagnostics) {
    const auto old = phrases_.find(key);
    if (old == phrases_.end()) {
        std::vector<std::string> keys;
        for (const auto& each : phrases_) keys.push_back(each.first);
        diagnostics.add(Problem::unknown_setting, place, cat("there is no phrase ", quote(key)),
                        Suggester(keys).hint(key, "`tabook help phrases` lists them"));
        return;
    }
    // A reader could not play on without what these stand for.
    for (const std::string_view slot : split_words("{label} {number} {amount} {top} {from} {solution} {hints} {steps} "
                                                   "{condition} {terms} {first} {second} {sides} {kind} {sum}"))
        if (contains(old->second, slot) && !contains(phrase, slot))
            diagnostics.add(Problem::bad_setting, place, cat("the phrase ", key, " must hold ", slot),
                            cat("it is otherwise ", quote(old->second)));
    old->second = phrase;
}

const std::string& Wording::text(std::string_view key) const { return phrases_.at(std::string(key)); }

Nodes Wording::nodes(std::string_view key, const Slots& slots) const { return filled_in(text(key), slots); }

Nodes filled_in(std::string_view phrase, const Wording::Slots& slots) {
    Nodes out;
    std::string_view rest = phrase;
    for (std::size_t open = rest.find('{'); open != npos; open = rest.find('{')) {
        const std::size_t close = rest.find('}', open);
        const auto slot =
            std::ranges::find(slots, rest.substr(open + 1, close - open - 1), &Wording::Slots::value_type::first);
        const bool known = close != npos && slot != slots.end();
        push(out, text_node(std::string(rest.substr(0, known ? open : open + 1))));
        if (known) push_all(out, slot->second);
        rest.remove_prefix((known ? close : open) + 1);
    }
    push(out, text_node(std::string(rest)));
    return out;
}

void push_spaced(Nodes& nodes, Nodes more, std::string_view gap) {
    if (!nodes.empty()) push(nodes, text_node(std::string(gap)));
    push_all(nodes, std::move(more));
}

std::string Wording::fill(std::string_view key, const Pairs& slots) const {
    Slots filled;
    for (const auto& [name, value] : slots) filled.emplace_back(name, only_text(value));
    return plain_text(nodes(key, filled));
}

Quotes Wording::quotes() const {
    Quotes marks = english_quotes;
    const auto listed = split(text("quotes"), ' ');
    for (std::size_t i = 0; i < std::min(marks.size(), listed.size()); ++i) marks.at(i) = listed[i];
    return marks;
}

std::u32string Wording::alphabet() const { return code_points(lower_case(text("alphabet"))); }

} // namespace tabook
