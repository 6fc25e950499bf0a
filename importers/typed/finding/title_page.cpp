#include "importers/typed/finding/title_page.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/settings/values.hpp"
#include "importers/typed/reading/flat.hpp"
#include "importers/typed/reading/losses.hpp"
#include "importers/typed/reading/typescript.hpp"

#include <algorithm>

namespace tabook {
namespace {

std::string property_of(const Pairs& properties, std::string_view key) {
    const std::string* value = find_value(properties, key);
    return value == nullptr ? "" : single_spaced(*value);
}

/// Word takes a title from the first words that a file ever had, and converters from its name.
bool is_left_over(const std::string& title) {
    const std::string lower = ascii_lower(title);
    const std::size_t digits = std::min(lower.find_first_not_of("0123456789"), lower.size());
    return (digits > 0 && digits < 4 && (digits == lower.size() || lower[digits] == ':' || lower[digits] == '.')) ||
           among(lower, "untitled document unknown") || lower == "unknown title" || lower.starts_with("untitled ") ||
           lower.starts_with("microsoft word") ||
           among(fs::path(lower).extension().string(), ".doc .docx .odt .rtf .htm .html .txt .md");
}

/// The first blocks that have words, but no link.
std::vector<Node*> first_lines(Nodes& front) {
    constexpr std::size_t most = 4;
    std::vector<Node*> lines;
    for (Node& block : front)
        if (lines.size() < most && !trim(replace_all(flat_text(block.children), {&object_mark, 1}, "")).empty())
            lines.push_back(&block);
    return lines;
}

/// Empty unless the block is one short line of words alone.
std::string short_line(const Node& block) {
    constexpr std::size_t longest = 80;
    const std::string line = flat_text(block.children);
    const bool fits =
        block.is_one_of<Heading, Paragraph>() && line.size() <= longest && !contains(line, {&object_mark, 1});
    return fits ? single_spaced(line) : "";
}

void take_words(Node& block) { block = {Paragraph{}, all_but_words(block.children)}; }

/// Takes out the first lines that say just this, and returns whether there was one.
bool take_line_saying(const std::string& words, Nodes& front) {
    bool found = false;
    for (Node* line : first_lines(front))
        if (!letters_of(words).empty() && letters_of(short_line(*line)) == letters_of(words)) {
            take_words(*line);
            found = true;
        }
    return found;
}

void take_title(Nodes& front, const std::string& stated, Imported& made, Diagnostics& diagnostics) {
    if ((!made.has("title") || contains(made.front_matter, stated)) && take_line_saying(stated, front))
        made.set("title", stated);
    if (made.has("title")) return;
    const std::vector<Node*> lines = first_lines(front);
    std::string line = lines.empty() ? "" : short_line(*lines[0]);
    const bool plausible = !stated.empty() && !is_left_over(stated);
    const bool above_text =
        lines.size() > 1 && lines[1]->is<Paragraph>() && !ascii_lower(short_line(*lines[1])).starts_with("by ");
    // Such as "How to play".
    if (line.ends_with('.') || (above_text && (lines[0]->is<Heading>() || plausible))) line.clear();
    if (!line.empty()) take_words(*lines[0]);
    made.set("title", line.empty() && plausible ? stated : line);
    if (!stated.empty() && (!line.empty() || !plausible))
        diagnostics.add(Problem::import_doubt, {},
                        cat("the file calls itself ", quote(stated), ", which is not taken for its title"),
                        "see to `title` at the top of the book");
}

/// From a line such as "by Anonymous" at the very top, or else from the file.
void take_author(Nodes& front, const std::string& stated, Imported& made) {
    if (made.has("author")) return;
    const std::vector<Node*> lines = first_lines(front);
    const std::string line = lines.empty() ? "" : short_line(*lines[0]);
    if (ascii_lower(line).starts_with("by ") && line.find_first_of(",:") == npos && !line.ends_with('.')) {
        made.set("author", line.substr(3));
        take_words(*lines[0]);
    } else {
        take_line_saying(stated, front);
        made.set("author", stated);
    }
}

} // namespace

void take_title_and_author(Nodes& front, const Pairs& properties, Imported& made, Diagnostics& diagnostics) {
    take_title(front, property_of(properties, "title"), made, diagnostics);
    take_author(front, property_of(properties, "author"), made);
}

void take_language(const std::string& spoken, const Pairs& properties, Imported& made) {
    const std::string stated = replace_all(property_of(properties, "language"), "_", "-");
    const std::string tag = values::is_language(stated) ? values::language(stated) : "und";
    const std::string code = tag.substr(0, tag.find('-'));
    // Many programs say English unless they are told otherwise, so the book's own phrases outweigh that.
    const bool outweighed = code == "en" && !spoken.empty() && spoken != "en";
    const std::string& lang = code == "und" || outweighed ? spoken : tag;
    if (!among(ascii_lower(lang), "en en-us")) made.set("lang", lang);
}

} // namespace tabook
