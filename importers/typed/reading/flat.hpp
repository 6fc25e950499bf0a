// The text of inlines as one string, which can be cut whatever its emphasis.
#pragma once

#include "filter/model/tree.hpp"

namespace tabook {

/// A line's end is "\n", and a link, a picture or a note is one byte of this.
constexpr char object_mark = '\1';
std::string flat_text(const Nodes& inlines);
/// Whether all from `start` to `end` is bold.
bool is_bold(const Nodes& inlines, std::size_t start, std::size_t end);

struct Substitution {
    std::size_t start = 0;
    std::size_t end = 0;
    Nodes nodes{};
};
/// They must be in order. Emphasis that held only what is replaced goes too.
void replace_text(Nodes& inlines, std::vector<Substitution> replacements);

/// Cuts inlines at each Anchor of this name, which goes. Emphasis goes on in the next piece; a link is never cut.
std::vector<Nodes> split_at_marks(Nodes inlines, std::string_view mark);
/// Appends a node, joining it to a text, or to the same emphasis, that it follows.
void push_joined(Nodes& inlines, Node node);
/// Without white space and line breaks at the ends.
Nodes trimmed(Nodes inlines);

} // namespace tabook
