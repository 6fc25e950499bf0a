#include "filter/markdown/braces.hpp"

#include "filter/base/text.hpp"
#include "filter/draft/attributes.hpp"
#include "filter/markdown/edits.hpp"
#include "filter/model/heading_names.hpp"

namespace tabook::draft {
namespace {

Text trim_right(const Text& text) {
    const std::string_view words = trim(text.text);
    return text.part(0, offset_within(text.text, words) + words.size());
}

} // namespace

std::optional<Attributes> take_attributes(Nodes& nodes, std::size_t index, std::string_view source) {
    auto* text = index < nodes.size() ? nodes[index].as<Text>() : nullptr;
    if (text == nullptr || !text->text.starts_with('{') || !contains(text->text, "}")) return std::nullopt;
    auto attributes = parse_attributes(unmarked(source.substr(0, source.find('}') + 1)));
    if (attributes) *text = text->part(text->text.find('}') + 1);
    if (text->text.empty()) nodes.erase(nodes.begin() + static_cast<std::ptrdiff_t>(index));
    return attributes;
}

void take_heading_attributes(Node& heading, std::string_view line, Diagnostics& diagnostics) {
    const std::size_t whole = line.size();
    line = trim(line.substr(0, line.find_last_not_of('#') + 1));
    const std::size_t brace = line.rfind('{');
    if (brace == npos || !line.ends_with('}') || (brace > 0 && line[brace - 1] == '\\')) return;
    // Counted from the end, as a comment may have been cut out of the title.
    const Place braces = heading.place.part(
        heading.place.length - std::min<std::size_t>(whole - brace, heading.place.length), line.size() - brace);
    auto attributes = parse_attributes(line.substr(brace), braces);
    if (!attributes) {
        const std::string_view word = line.substr(brace + 1, line.size() - brace - 2);
        const bool is_class = among(word, "ending victory death");
        const std::string sign = is_class ? "." : "#";
        if (line.find_first_of("#.=", brace) != npos)
            diagnostics.add(Problem::bad_attribute, braces, "these attributes cannot be read",
                            "write them as {#name .ending number=50}, with no spaces round the =");
        else if (is_bare_name(word))
            diagnostics
                .add(Problem::near_miss, braces, "these braces are part of the title",
                     cat("did you mean {", sign, word, "}?"))
                .fix = Fix{cat("write {", sign, word, '}'), {{braces.part(1, 0), sign}}, is_class};
        return;
    }
    // Underscores in a name may have become emphasis, so the attributes can span several nodes.
    for (Nodes& title = heading.children; !title.empty(); title.pop_back())
        if (auto* text = title.back().as<Text>(); text != nullptr && contains(text->text, "{")) {
            *text = trim_right(text->part(0, text->text.rfind('{')));
            break;
        }
    trim_ends(heading.children);
    heading.editions = editions_of(*attributes, heading.place, diagnostics);
    heading.as<Heading>()->attributes = std::move(*attributes);
}

} // namespace tabook::draft
