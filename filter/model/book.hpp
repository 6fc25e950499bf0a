// The chapter graph: a book's sections, the matter around them, and the links between them.
#pragma once

#include "filter/model/asset.hpp"
#include "filter/model/game.hpp"
#include "filter/model/index.hpp"
#include "filter/model/riddle.hpp"
#include "filter/model/series.hpp"
#include "filter/model/tree.hpp"
#include "filter/settings/settings.hpp"

#include <algorithm>

namespace tabook {

/// A way to a section.
struct Choice {
    /// No text offers a secret way, and a rule's `go` is not chosen.
    enum class Way { link, riddle, secret, rule };
    std::size_t target = 0;
    Editions editions{};
    Way way = Way::link;
    Place place{};
    int rule = rules::none; // the section's rule that governs it
};

/// What sections and matter have in common.
struct Passage {
    std::string name{}; // what links call it
    std::string was{};  // its first name, if it has been renamed
    Place name_place{}; // nowhere if its title or its file names it
    Nodes title{};
    Nodes body{};
    Attributes attributes{};
    Place place{}; // its heading
    std::vector<Choice> choices{};
    std::vector<Place> comments{}; // which only a proof shows

    /// What its page's name, its keys and readers' saves are made from.
    [[nodiscard]] const std::string& first_name() const { return was.empty() ? name : was; }
};

struct Section : Passage {
    std::size_t part = 0;
    int pin = 0;                 // the number that the author gave it, or 0
    bool pin_is_guessed = false; // from a heading such as "Section 12", so a lock comes first
    bool last = false;           // pinned to its part's highest number
    bool ending = false;
    enum class Fate { plain, victory, death } fate = Fate::plain;
    /// A pin that is relative to another section.
    struct Tie {
        std::size_t section;
        int offset;
    };
    std::optional<Tie> tie{};
    bool whole_file = false; // a file of a folder, with no section heading
    std::vector<std::size_t> apart{};
    std::vector<SectionRule> rules{};
    std::vector<Riddle> riddles{};       // at most one in each edition
    bool entry = false;                  // another book may lead here
    Editions crosses = Editions::none(); // in which it leads into another book

    [[nodiscard]] bool has_fight() const {
        return std::ranges::count(rules, SectionRule::Form::fight, &SectionRule::form) > 0;
    }
};

/// Text that is neither numbered nor moved. It has no title if it comes before the first heading.
struct Matter : Passage {
    int level = 1;
    Editions editions{};    // in which it has a title or any text
    std::size_t before = 0; // the next section in the source: 0 for front matter, their count for back matter
};

/// A typeface that the book brings along: its assets, by `bold + 2 * italic`. Only the first is sure to be there.
using FontFiles = std::array<std::optional<std::size_t>, 4>;

/// The files that the settings of the design name.
struct DesignAssets {
    std::map<std::string, FontFiles> fonts{}; // by the value of the setting
    std::optional<std::size_t> ornament{};
    std::vector<std::size_t> fillers{};
    std::optional<std::size_t> back_cover{};
};

struct Book {
    Settings settings{};
    std::vector<Section> sections{}; // in source order
    std::vector<Matter> matter{};
    std::vector<Asset> assets{};
    std::optional<std::size_t> cover{};
    DesignAssets design_assets{};
    Nodes rights{}; // paragraphs
    Nodes description{};
    std::optional<Game> game{}; // if it has a sheet
    std::vector<Predecessor> predecessors{};
    std::vector<Crossing> crossings{};
    NameIndex mentions{};
    std::size_t start = 0;
    int heading_level = 1;
    int anchors = 0; // the highest number that an Anchor has
    bool marks_endings = false;
    bool has_forms = false;   // `::: sheet` round something to write in
    bool from_folder = false; // then the order of the story is that of its links, not of its files

    [[nodiscard]] bool is_front(const Matter& each) const { return each.before == 0; }
    [[nodiscard]] bool is_back(const Matter& each) const { return each.before == sections.size(); }
};

/// Calls `visit` on all matter and all sections, in source order.
template <class AnyBook, class Visit> void each_passage(AnyBook& book, Visit&& visit) {
    std::size_t matter = 0;
    for (std::size_t section = 0; section <= book.sections.size(); ++section) {
        for (; matter < book.matter.size() && book.matter[matter].before == section; ++matter)
            visit(book.matter[matter], Target{Target::Kind::matter, matter});
        if (section < book.sections.size()) visit(book.sections[section], Target{Target::Kind::section, section});
    }
}

/// Calls `visit` on the hints and then the replies of each of a section's riddles.
template <class AnySection, class Visit> void each_remark(AnySection& section, Visit&& visit) {
    for (auto& riddle : section.riddles) {
        for (auto& hint : riddle.hints) visit(hint);
        for (auto& answer : riddle.answers)
            if (answer.reply) visit(*answer.reply);
    }
}

/// The section's riddle if it has one in this edition, else null.
inline const Riddle* riddle_in(const Section& section, Edition edition) {
    for (const Riddle& riddle : section.riddles)
        if (riddle.editions.has(edition)) return &riddle;
    return nullptr;
}

} // namespace tabook
