#include "filter/resolve/slips.hpp"

#include "filter/base/text.hpp"
#include "filter/draft/attributes.hpp"

#include <algorithm>
#include <map>

namespace tabook::draft {

void check_plates(const Node& parent, Diagnostics& diagnostics) {
    const auto others =
        std::ranges::count_if(parent.children, [](const Node& node) { return !is_blank(node) && !node.is<Anchor>(); });
    for (const Node& node : parent.children)
        if (const auto* image = node.as<Image>();
            image != nullptr && has_class(image->attributes, "plate") && (others > 1 || !parent.is<Paragraph>()))
            diagnostics.add(Problem::unknown_attribute, node.place,
                            "this picture is no plate, as it is not alone in its paragraph",
                            "put an empty line before it and after it");
}

void check_subheading(const Node& heading, bool before_text, const ReadOptions& options, Diagnostics& diagnostics) {
    if (!options.from_pandoc) harmless_or_noted(heading.as<Heading>()->attributes.pairs, heading.place, diagnostics);
    if (before_text && std::ranges::any_of(heading.as<Heading>()->attributes.classes, is_edition_class))
        diagnostics.add(Problem::ignored, heading.place,
                        "this class holds for the subheading, but not for the text under it",
                        "to leave both out, put them in a div such as ::: only-site");
}

void check_matter(const Matter& matter, const Book& book, bool is_linked, Diagnostics& diagnostics) {
    const bool in_play = is_linked && !matter.choices.empty() && matter.level == book.heading_level;
    const bool marked = matter.attributes.has_class("ending") || matter.attributes.has_class("victory") ||
                        matter.attributes.has_class("death") ||
                        find_value(matter.attributes.pairs, "number") != nullptr;
    if ((in_play || marked) && !matter.attributes.has_class("unnumbered"))
        diagnostics.add(
            Problem::looks_like_section, matter.place,
            cat(quote(plain_text(matter.title)), " reads like a section, but is neither numbered nor moved"),
            cat("add {#", matter.name, "} to make it a section, or {-} to keep it as it is"));
}

void check_salts(const Book& book, Diagnostics& diagnostics) {
    std::map<std::string_view, Place> salts;
    for (const Section& section : book.sections) {
        const Riddle* riddle = riddle_in(section, Edition::site);
        if (riddle == nullptr || !riddle->salt) continue;
        if (const auto [first, fresh] = salts.emplace(*riddle->salt, riddle->salt_place); !fresh)
            diagnostics
                .add(Problem::bad_riddle, riddle->salt_place, "two riddles have this salt",
                     "change one, or the answer to one riddle would open the other's page")
                .point_to(first->second, "the first is here");
    }
}

} // namespace tabook::draft
