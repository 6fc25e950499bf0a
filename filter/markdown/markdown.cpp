#include "filter/markdown/markdown.hpp"

#include "filter/base/text.hpp"
#include "filter/draft/pairing.hpp"
#include "filter/markdown/comments.hpp"
#include "filter/markdown/convert.hpp"
#include "filter/markdown/html_ends.hpp"
#include "filter/markdown/losses.hpp"
#include "filter/markdown/spelling.hpp"

namespace tabook::draft {
namespace {

/// One file, and cmark's latest reading of it.
class Reading {
  public:
    Reading(std::string_view source, Place place, bool with_rules)
        : source_(source), place_(place), with_rules_(with_rules), edits_(spelling_edits(source)) {
        constexpr int most_rounds = 12;
        read();
        // An end of HTML can uncover more HTML. What is still covered in the end draws a warning, as stray markup.
        for (int round = 0; round < most_rounds; ++round) {
            const Patches ends = html_ends(*parse_);
            if (ends.empty()) break;
            edit(ends);
        }
    }

    /// Reads it again, if there are any edits.
    void edit(const Patches& more) {
        edits_.insert(edits_.end(), more.begin(), more.end());
        if (!more.empty()) read();
    }

    [[nodiscard]] const Parse& parse() const { return *parse_; }

    void add_to(Markdown& markdown, const Quotes& quotes, Budget& budget, Diagnostics& diagnostics) const {
        for (const std::string_view comment : comments_) {
            markdown.comments.push_back(place_.part(offset_within(source_, comment), comment.size()));
            report_unclosed(comment, markdown.comments.back(), diagnostics);
        }
        report_losses(*parse_, diagnostics);
        Nodes& blocks = markdown.files.emplace_back(convert(*parse_, quotes, budget, diagnostics));
        pair_fences(blocks, diagnostics);
        pair_brackets(blocks);
    }

  private:
    void read() {
        parse_.reset();
        comments_ = find_comments(source_, edits_);
        Patches all = edits_;
        cut_comments(source_, comments_, all);
        parse_.emplace(EditedText(source_, place_, std::move(all)), with_rules_);
    }

    std::string_view source_;
    Place place_;
    bool with_rules_;
    Patches edits_;
    Comments comments_;
    std::optional<Parse> parse_;
};

} // namespace

Markdown read_markdown(const Sources& sources, const std::vector<Place>& bodies, const Quotes& quotes, bool with_rules,
                       Diagnostics& diagnostics) {
    Budget budget;
    std::deque<Reading> readings;
    for (const Place body : bodies) {
        const std::string_view source = sources[body.file].text().substr(body.offset);
        check_bounds(source, body, budget);
        readings.emplace_back(source, body, with_rules);
    }
    Names names;
    for (const Reading& reading : readings) add_heading_names(reading.parse(), names);
    for (Reading& reading : readings) reading.edit(kept_definitions(reading.parse(), names));
    Markdown markdown;
    for (; !readings.empty(); readings.pop_front()) readings.front().add_to(markdown, quotes, budget, diagnostics);
    return markdown;
}

Nodes read_line(std::string_view line, Place place, const Quotes& quotes, Diagnostics& diagnostics) {
    Budget budget;
    check_bounds(line, place, budget);
    Patches edits = spelling_edits(line);
    edits.push_back({0, 0, cat(letter_marker, ' ')}); // so that it is a paragraph, however it begins
    Nodes inlines = std::move(
        convert(Parse(EditedText(line, place, std::move(edits)), false), quotes, budget, diagnostics).at(0).children);
    walk(inlines, [](Node& node) {
        if (const auto* html = node.as<RawHtml>()) node.kind = Text{std::string(html->text)};
    });
    trim_ends(inlines);
    pair_brackets(inlines);
    return inlines;
}

} // namespace tabook::draft
