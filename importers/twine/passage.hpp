// Reads one Twine passage into blocks. markup.cpp has its text, links.cpp its links, and logic.cpp its macros.
#pragma once

#include "importers/imported.hpp"
#include "importers/twine/code.hpp"
#include "importers/twine/draft.hpp"
#include "importers/twine/macros.hpp"

#include <functional>

namespace tabook {

/// What all passages share. The story is read several times, and each reading starts from what the last has learnt.
struct StoryContext {
    const Story& story;
    std::function<bool(const std::string& path)> has_image{};
    std::map<std::string, const TwinePassage*, std::less<>> passages{};
    std::map<std::string, std::string, std::less<>> names{};  // each passage's section
    std::map<std::string, std::string_view> widgets{};        // their bodies
    std::map<std::string, std::set<std::string>> referrers{}; // by passage
    std::set<std::string> included{};
    Ledger ledger{};
    bool has_sheet = false;
    bool gordian = false;

    // Of the reading in hand.
    SectionNames giver{};
    Nodes extras{};                       // sections for what a click runs, and for dice
    std::size_t budget = 0;               // of bytes, as passages may include one another
    std::map<const char*, bool> macros{}; // by their places in the story: whether each was translated
    Diagnostics diagnostics{};
};

/// What the readers of one section's pieces share.
struct SectionContext {
    StoryContext& story;
    const TwinePassage& passage;
    /// A rule gives up the choices above it, but Twine runs all before a reader can click. So the links that come
    /// before so many of its rules move to its foot.
    std::size_t rules_wanted = 0;
    std::size_t rules = 0;
    bool has_link = false;
    std::size_t last_late_rule = 0; // that has come after a link
    Nodes foot{};
    std::vector<std::string> untranslated{};
    std::vector<std::string> openers{}; // the codewords that the story starts with, while its start-up is read
    bool starting = false;
};

class PassageReader {
  public:
    PassageReader(SectionContext& section, Draft& draft) : section_(section), story_(section.story), draft_(draft) {}

    /// The blocks of a whole section.
    static Nodes read_section(StoryContext& story, const TwinePassage& passage);
    void read_passage(std::string_view text);

  private:
    struct Branch {
        std::string code; // its condition; empty for an `else`
        std::string_view source;
        std::string_view body;
    };
    /// Where the text in hand stands.
    struct Setting {
        std::size_t depth = 0;
        bool sure = true; // that readers come here just when Twine's do
        bool in_label = false;
        int collapsing = 0;
        std::vector<std::string> conditions{};
    };

    // markup.cpp
    void read(std::string_view text);
    /// Reads a piece of the passage into `draft`, in the same setting unless it is changed.
    void read_within(std::string_view text, Draft& draft, const std::function<void(Setting&)>& change = {},
                     bool whole_passage = false);
    /// Reads a piece that the book shows to all, though Twine may not.
    void read_unsure(std::string_view text);
    Nodes inlines_in(std::string_view text, bool label);
    [[nodiscard]] bool breaks_lines() const;
    [[nodiscard]] std::string_view span(std::string_view open, std::string_view close, std::size_t most = 2000) const;
    bool take(std::size_t size);
    void lose(std::string_view source, const std::string& what);
    bool take_marker();
    bool take_table();
    bool take_aside();
    bool take_tag();
    bool take_element(std::string_view tag, const std::string& name);
    bool take_emphasis();
    bool take_hook();
    void take_character();

    // links.cpp
    bool take_link();
    void add_image(std::string_view source, const std::string& path, std::string_view description);
    void add_written_link(std::string_view link, std::string_view body = {});
    /// `target` is a passage's name, an address or code. `body` is what the click runs.
    void add_link(std::string_view label, std::string_view target, std::string_view source, std::string_view body = {});
    void add_choice(Nodes label, const std::string& section, const std::vector<std::string>& steps);
    void offer_all(std::string_view label, const std::vector<std::string>& passages);
    void go_to(std::string_view target, std::string_view source);
    std::optional<std::string> section_for(std::string_view target);
    std::vector<std::string> steps_of(std::string_view code);

    // logic.cpp
    void read_chapbook(std::string_view text);
    bool take_macro();
    bool translate(const Macro& macro);
    bool translate_link(const Macro& macro, const std::vector<std::string_view>& arguments);
    bool translate_click(const Macro& macro, std::string_view label, std::string_view target);
    bool include(std::string_view target);
    bool expand_widget(const Macro& macro, const std::vector<std::string_view>& arguments);
    bool add_changes(std::string_view statements);
    void add_rule(const std::string& rule, const std::string& words = {});
    bool add_branches(const std::vector<Branch>& branches);
    std::vector<Branch> take_branches(const Macro& macro);
    std::string_view take_body(const Macro& macro);
    void note(const Macro& macro, bool translated);

    SectionContext& section_;
    StoryContext& story_;
    Draft& draft_;
    StoryFormat format_ = story_.story.format;
    bool harlowe_ = format_ == StoryFormat::harlowe;
    bool wiki_ = format_ == StoryFormat::sugarcube; // SugarCube's and Twine 1's markup
    Setting setting_;
    std::string_view rest_;
    Emphasis open_ = 0;
    char previous_ = '\n';
    bool line_start_ = true;
    bool in_style_ = false;
};

} // namespace tabook
