// The tree that the reader works on: the editions' own, with a few more kinds that it resolves.
// Within this namespace, `Node` is a node of that tree.
#pragma once

#include "filter/model/tree.hpp"

namespace tabook::draft {

struct RawHtml {
    std::string text;
};
/// One unescaped square bracket.
struct Bracket {
    bool opens;
};
/// A pair of them, with what they enclose.
struct Brackets {};
/// A `:::` line. One without attributes closes a div.
struct Fence {
    std::optional<Attributes> attributes;
};

/// In a book with a sheet: a rule or a foe's scores, as written between braces. Its place is that text's.
struct Braces {
    std::string text;
    bool has_words = false; // its children, which stood before it in square brackets
};
/// The attribute under which a div keeps its rule until that is read.
constexpr std::string_view rule_key = "tabook-rule";

using Node = BasicNode<RawHtml, Bracket, Brackets, Fence, Braces>;
using Nodes = std::vector<Node>;

Nodes only(Node node);
Node draft_text(std::string text, Place place = {});
/// The square bracket at one end of a place, as text.
Text bracket_text(bool opens, Place place);
/// Where the text of inlines is written, from its first character to its last; or nowhere.
Place place_of_text(const Nodes& inlines);
/// Strips the white space from both ends of inlines.
void trim_ends(Nodes& nodes);
/// Takes the nodes, and all within them, out of the other editions.
void restrict_to(Editions editions, Nodes& nodes);

/// The tree that editions see. Brackets that are left become text.
tabook::Nodes settle(Nodes nodes);
std::string plain_text(const Nodes& inlines);
/// The text of inlines as a name: with the hyphens back that smart punctuation made dashes of.
std::string name_in(const Nodes& inlines);

} // namespace tabook::draft
