// An edition's text in reading order, with its links worded. Every format renders these and words nothing itself.
#pragma once

#include "formats/compose/job.hpp"
#include "formats/compose/worder.hpp"

#include <algorithm>

namespace tabook {

/// The chapters that tabook writes. A Target of the kind `appendix` has one of these as its index.
/// In the EPUB each hint and solution is a chapter, whose index counts on from `first_entry`.
enum Appendix : std::size_t { riddle_rules, sheet, hints, solutions, number_index, first_entry };

struct Chapter {
    Target self{};
    std::string label{}; // a section's number
    Nodes title{};
    Nodes marks{}; // "From 88", for the riddles whose answers land here
    Nodes body{};
    Place place{};
    std::vector<std::string> classes{}; // the author's own, from its heading

    [[nodiscard]] bool is_section() const { return self.kind == Target::Kind::section; }
    [[nodiscard]] bool is_sheet() const { return self.kind == Target::Kind::appendix && self.index == sheet; }
    /// What a list of chapters calls it: a section's number, or else its title.
    [[nodiscard]] std::string listed_name() const { return is_section() ? label : plain_text(title); }
    /// Matter whose heading has this class.
    [[nodiscard]] bool is_matter(std::string_view kind) const {
        return !is_section() && std::ranges::find(classes, kind) != classes.end();
    }
};

/// On the site, riddles stay RiddleBlocks; in the other editions they become text, with the appendices that they need.
std::vector<Chapter> compose(const Job& job, Edition edition);

/// Takes a chapter's footnotes out of its text and leaves NoteMarks. Returns their blocks, in the order of the marks.
std::vector<Nodes> take_notes(Chapter& chapter);

/// The capital that inlines begin with, and a quotation mark before it: what a drop cap is made of. Or nothing.
std::string initial_of(const Nodes& inlines);

/// The words that close an ending.
const std::string& closing_of(const Job& job, const Section& section);

/// A chapter by its number or title.
struct Listed {
    Target target;
    std::string text;
};

/// Matter by its titles and sections by ranges of numbers, so that no title gives anything away.
std::vector<Listed> table_of_contents(const std::vector<Listed>& chapters, const Job& job);

/// A chapter's name within an edition, which gives nothing away: "section-12", "matter-2", "hints".
std::string id_of(const Target& target, const Numbers& numbers);
std::string anchor_id(int anchor);
/// Where a link leads in an edition that is one document: to its anchor, or else to its chapter.
std::string fragment_of(const Target& target, const Numbers& numbers);

} // namespace tabook
