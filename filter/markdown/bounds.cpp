#include "filter/markdown/bounds.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/markdown/line.hpp"

#include <algorithm>
#include <array>

namespace tabook::draft {
namespace {

void count_markup(std::string_view text, Place place, Budget& budget) {
    std::array<std::uint8_t, 256> weights{};
    for (const unsigned char sign : std::string_view("\n>&!|\"'\\-.")) weights[sign] = 1;
    for (const unsigned char sign : std::string_view("[]*_`<~")) weights[sign] = 3;
    for (std::size_t at = 0; at < text.size(); ++at)
        if (const std::size_t weight = weights[bytes_in(text)[at]]; weight > 0) budget.mark(weight, place.part(at, 1));
}

class LineCounter {
  public:
    explicit LineCounter(Budget& budget) : budget_(budget) {}
    void count(const Line& line, Place place);

  private:
    void count_table(const Line& line, Place place);

    Budget& budget_;
    // Since the last blank line, heading or item:
    std::size_t lines_ = 0;
    std::size_t most_bars_ = 0;
    std::size_t open_brackets_ = 0;
    std::size_t table_columns_ = 0;
};

/// cmark reads a row in quadratic time, and reads the paragraph above again at each row of dashes.
void LineCounter::count_table(const Line& line, Place place) {
    const std::size_t columns = line.table_columns();
    if (table_columns_ == 0) table_columns_ = columns;
    most_bars_ = std::max(most_bars_, static_cast<std::size_t>(std::ranges::count(line.text, '|')));
    if (table_columns_ == 0) return;
    if (table_columns_ > limits::table_columns || most_bars_ > 2 * limits::table_columns) refuse_wide_table(place);
    budget_.table_cells += table_columns_ + (columns > 0 ? lines_ : 0);
    if (budget_.table_cells > limits::table_cells)
        refuse_size(place.part(0, 1), cat("the tables have more than ", count_of(limits::table_cells, "cell")),
                    "a table runs on to the next blank line; is one missing?");
}

void LineCounter::count(const Line& line, Place place) {
    if (line.content.empty() || line.item || line.is_heading())
        open_brackets_ = table_columns_ = most_bars_ = lines_ = 0;
    if (line.markers > 10 * limits::nesting || (line.item && line.lead > 4 * limits::nesting)) refuse_nesting(place);
    budget_.mark(2 * line.markers, place.part(0, 1));
    count_table(line, place);
    ++lines_;

    for (std::size_t at = 0; at < line.text.size(); ++at) {
        const char c = line.text[at];
        if (c == '\\') ++at;
        if (c == ']' && open_brackets_ > 0) --open_brackets_;
        if (c == '[') ++open_brackets_;
        if (open_brackets_ > limits::open_brackets)
            refuse_size(place.part(at, 1),
                        cat("this paragraph has more than ", count_of(limits::open_brackets, "open bracket")),
                        "close them, or write each as \\[");
    }
}

/// What could be a link's definition, with the lines after it that could hold its address and title.
struct PossibleDefinition {
    std::string label;
    Place place;
    std::size_t size = 0;
};

} // namespace

void Budget::repeat(std::size_t bytes, Place place) {
    repeated_bytes += bytes;
    if (repeated_bytes > limits::repeated_bytes)
        refuse_size(place,
                    cat("references repeat more than ", limits::repeated_bytes / limits::megabyte, " MB of text"),
                    "shorten this definition, or use it less often");
}

void Budget::mark(std::size_t weight, Place place) {
    markup += weight;
    if (markup > limits::markup)
        refuse_size(place, cat("the source has more than ", count_of(limits::markup, "line"), " and punctuation marks"),
                    "split it into several books; a bracket, an asterisk or the like counts for three");
}

void check_bounds(std::string_view text, Place place, Budget& budget) {
    count_markup(text, place, budget);
    LineCounter counter(budget);
    std::vector<PossibleDefinition> definitions;
    std::map<std::string, std::size_t> mentions;
    bool defining = false;
    for (const std::string_view each : split(text, '\n')) {
        const Line line(each);
        const Place here = place.part(offset_within(text, each), each.size());
        counter.count(line, here);
        const auto label = line.defined_label();
        defining = label ? !label->starts_with('^') : defining && !line.content.empty();
        if (label && defining) definitions.push_back({label_key(*label), here.part(line.start(), label->size() + 3)});
        if (defining) definitions.back().size += each.size();
    }
    for (const PossibleDefinition& definition : definitions) mentions[definition.label] = 0;
    count_mentions(text, mentions);
    for (const PossibleDefinition& definition : definitions)
        budget.repeat(mentions[definition.label] * definition.size, definition.place);
}

std::string label_key(std::string_view label) {
    const auto words = split_words(label);
    return lower_case(join({words.begin(), words.end()}, " "));
}

void count_mentions(std::string_view text, std::map<std::string, std::size_t>& labels) {
    for (std::size_t open = text.find('['); open != npos;) {
        const std::size_t next = text.find_first_of("[]", open + 1);
        if (next != npos && text[next] == ']')
            if (const auto label = labels.find(label_key(text.substr(open + 1, next - open - 1)));
                label != labels.end())
                ++label->second;
        open = text.find('[', next);
    }
}

} // namespace tabook::draft
