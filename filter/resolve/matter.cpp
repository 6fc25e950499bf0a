#include "filter/resolve/matter.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/draft/attributes.hpp"

#include <algorithm>

namespace tabook::draft {
namespace {

/// The editions that show any of these nodes.
Editions showing(const Nodes& nodes) {
    Editions editions = Editions::none();
    for (const Node& node : nodes)
        if (!node.is<Anchor>())
            editions =
                editions | (node.editions & (node.is<Div>() && !node.as<Div>()->attributes.has_class("riddle-rules")
                                                 ? showing(node.children)
                                                 : Editions{}));
    return editions;
}

bool repeats(const Nodes& heading, const std::string& title) {
    bool just_words = !letters_of(title).empty();
    walk(heading, [&](const Node& node) { just_words = just_words && node.is_one_of<Text, Styled>(); });
    return just_words && letters_of(plain_text(heading)) == letters_of(title);
}

} // namespace

void prepare_matter(Outline& outline, const ReadOptions& options, Diagnostics& diagnostics) {
    Book& book = outline.book;
    const auto titled =
        std::ranges::find_if(outline.matter, [](const PassageText& text) { return !text.title.empty(); });
    for (std::size_t i = 0; i < book.matter.size(); ++i) {
        Matter& matter = book.matter[i];
        PassageText& text = outline.matter[i];
        if (titled != outline.matter.end() && &text == &*titled && book.is_front(matter) &&
            repeats(text.title, book.settings.title))
            text.title.clear();
        restrict_to(matter.editions, text.body);
        if (text.title.empty()) matter.editions = showing(text.body);
        for (const auto& [key, value] : matter.attributes.pairs)
            if (!options.from_pandoc && !among(key, "number was"))
                note_ignored("the attribute " + quote(key), matter.place, diagnostics);
    }
}

} // namespace tabook::draft
