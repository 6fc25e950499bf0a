// Reads one passage into pieces, in one pass. markup.cpp has its text, html.cpp its elements and links.cpp its links;
// sugarcube.cpp, harlowe.cpp and chapbook.cpp have the macros of those formats.
#pragma once

#include "importers/twine/dialect.hpp"
#include "importers/twine/piece.hpp"

#include <functional>
#include <map>
#include <set>

namespace tabook::twine {

class PassageReader {
  public:
    static Pieces read_passage(const TwinePassage& passage, Dialect& dialect);

  private:
    struct Macro {
        std::string_view text{};
        std::string word{};  // its name, in the one spelling that we compare
        std::string label{}; // for the author
        std::string_view arguments{};
    };
    using Arguments = std::vector<std::string_view>;

    PassageReader(std::string_view text, Dialect& dialect, Place place)
        : dialect_(dialect), place_(place), rest_(text) {}

    // markup.cpp
    [[noreturn]] static void refuse_deep(Place place);
    /// Up to the end, or to where `closes` holds. It leaves the closing mark unread.
    Pieces read_until(const std::function<bool()>& closes = {});
    /// Text that stands apart, such as a string in a macro. In a `label`, no macro or link is understood.
    Pieces read_apart(std::string_view text, bool label);
    void add(Piece piece);
    void add_all(Pieces pieces);
    void add_text(std::string_view text);
    void add_marker(Draft::Marker marker, int level = 0);
    void end_paragraph();
    Piece piece_of(Kind kind, const Macro& macro, Expression value = {});
    void add_unknown(const Macro& macro, Expression code, Pieces body = {});
    /// `start` is where its source begins.
    void add_hidden(std::string label, const char* start, Pieces body = {});
    void add_assignments(const Macro& macro, const Arguments& statements);
    /// Notes a search to the end of the text that found nothing, and refuses a text that needs too many.
    void note_unclosed();
    std::string_view span(std::string_view open, std::string_view close);
    bool take(std::size_t size);
    bool take_variable();
    bool take_marker();
    bool take_cell();
    bool take_aside();
    bool take_emphasis();
    void take_characters();

    // html.cpp
    bool take_tag();
    bool take_element(std::string_view tag, const std::string& name);
    Pieces read_element(std::string_view tag, const std::string& name);
    void add_layout(const std::string& name, bool opens);
    bool take_entity();
    bool take_styled();
    [[nodiscard]] bool hides(std::string_view selector) const { return dialect_.hidden_selectors.contains(selector); }

    // links.cpp
    bool take_link();
    bool take_markdown_link();
    Piece image_of(std::string_view source, std::string_view path, std::string_view description);
    /// `body` is what the click runs before it goes there.
    Piece written_link(std::string_view link, Pieces body = {});
    Piece link_to(Pieces label, Expression target, std::string_view source, Pieces body = {});
    Piece link_back(const Macro& macro, Pieces label, bool undoes);
    /// The words of a string, or else the code that gives them.
    Pieces label_of(std::string_view code);
    /// What a macro that is not understood may show: the strings of some, and the links among its arguments.
    Pieces shown_by(const Macro& macro, const Arguments& arguments);

    // sugarcube.cpp
    std::optional<Macro> sugarcube_macro();
    bool take_sugarcube_macro();
    std::optional<Pieces> read_container(const Macro& macro);
    Pieces read_arms(const Macro& macro, std::string_view dividers, std::vector<Macro>& heads);
    void add_if(const Macro& macro);
    void add_switch(const Macro& macro);
    bool add_sugarcube_link(const Macro& macro, const Arguments& arguments);
    bool add_sugarcube_command(const Macro& macro, const Arguments& arguments);
    Expression target_of(std::string_view argument);

    // harlowe.cpp
    struct Hook {
        Pieces body{};
        bool hidden = false;
        bool is_link = false; // and so no hook that an (else:) could answer
    };
    std::optional<Macro> harlowe_macro(std::string_view text);
    bool take_harlowe_macro();
    bool take_hook();
    std::optional<Hook> read_hook(bool attached);
    [[nodiscard]] Pieces unless_inert(Pieces body) const;
    bool add_harlowe_command(const Macro& macro);
    Piece changed(const Macro& changer, Pieces body, const char* start);
    void add_arm(Piece arm, bool otherwise);

    // chapbook.cpp
    Pieces read_chapbook();
    void add_variables(std::string_view lines);
    void add_block(const std::vector<std::string_view>& modifiers, std::string_view text);
    bool take_insert();

    Dialect& dialect_;
    Place place_;
    StoryFormat format_ = dialect_.format;
    bool harlowe_ = format_ == StoryFormat::harlowe;
    bool wiki_ = format_ == StoryFormat::sugarcube; // SugarCube's and Twine 1's markup
    bool markdown_ = !harlowe_ && !wiki_;
    std::string_view rest_;
    std::string_view whole_ = rest_;
    Pieces out_; // of the body in hand
    std::size_t depth_ = 0;
    std::size_t unclosed_ = 0;
    std::map<std::string, const char*, std::less<>> closings_;     // where each mark is next found; null if nowhere
    std::optional<std::set<std::string, std::less<>>> containers_; // the macros that have a closing tag here
    std::optional<std::size_t> last_branches_;                     // in `out_`, that an `else` would answer
    std::optional<Expression> last_condition_;                     // Chapbook's, likewise
    Emphasis emphasis_ = 0;
    Emphasis open_ = 0; // by marks, which close it too
    int collapsing_ = 0;
    int tables_ = 0;
    char previous_ = '\n';
    bool line_start_ = true;
    bool in_label_ = false;
    bool in_row_ = false;
    bool in_hook_ = false;
    bool reruns_ = false;
};

} // namespace tabook::twine
