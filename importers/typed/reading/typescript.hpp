// A manuscript as its file has it, before anything is known of its sections.
#pragma once

#include "importers/imported.hpp"

#include <set>

namespace tabook {

/// The bullet or number that a word processor sets before a paragraph.
struct ListMark {
    int level = 0;
    int number = 0;      // 0 for a bullet
    std::string label{}; // as it is shown, such as "b)" or "Part 2"; empty if that is the plain number

    /// Whether it shows its number in digits, and no other.
    [[nodiscard]] bool shows_number() const;
};

struct TypedBlock {
    Node node;
    std::optional<ListMark> mark{};
    std::string page{};     // the name of the file or web page that begins with it
    bool continues = false; // it is a further line of the paragraph before
};
using TypedBlocks = std::vector<TypedBlock>;

/// The names of Anchors that mark no bookmark, but where a tab or a page break was typed.
constexpr std::string_view tab_mark = "\t";
constexpr std::string_view page_mark = "\f";
/// These end the address of a link whose label a word processor has made, of its target's number or of its page's.
constexpr std::string_view number_field = "|number";
constexpr std::string_view page_field = "|page";

/// Its bookmarks are Anchors, and the links to them have "#" and their names.
struct Typescript {
    TypedBlocks blocks{};
    Imported about{};                     // its settings and pictures
    Pairs properties{};                   // what the file says of itself, such as "title" and "language"
    std::vector<std::string> furniture{}; // the words that its pages have round the text
    bool loose_pages = false;             // its files have no order that a reader follows
};

/// Adds a further file's text. Those of its bookmarks whose names are in `taken` get others.
void append_typescript(Typescript& all, Typescript more, std::set<std::string>& taken);

/// Makes a setting of a paragraph at the top whose style is "title", "subtitle" or "author", and returns whether it
/// has. The inlines keep what is not its words.
bool take_setting(std::string_view style, Nodes& inlines, Typescript& script);

/// With the marked paragraphs gathered into lists. A label that no list can show becomes text.
Nodes with_lists(TypedBlocks blocks);

bool is_mark_of(const Node& node, std::string_view mark);
/// Whether a reader would see anything of it.
bool is_visible(const Node& node);
/// The bookmarks that nothing visible follows, or with `front` precedes. Returns whether anything is visible.
bool gather_outer_bookmarks(const Nodes& nodes, bool front, std::vector<std::string>& names);
/// The comments, bookmarks, pictures and notes among inlines.
Nodes all_but_words(const Nodes& nodes);

} // namespace tabook
