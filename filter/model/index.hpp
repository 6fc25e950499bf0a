// The index of a book: where each name is defined and used, and where each run of prose is written.
#pragma once

#include "filter/model/prose.hpp"

namespace tabook {

struct Book;

struct Mention {
    /// A heading is matter, a subheading or an anchor. An entry is a score, an item, a codeword, a talent, a foe's
    /// score or a name that `let` sets. A kind is one of things, and a term one of a fight.
    enum class Kind { section, heading, entry, rule, table, file, kind, term };
    Kind kind = Kind::section;
    /// The thing's own name, though a link may call it by its title or number; or as written, if there is no such
    /// thing.
    std::string name{};
    /// Of the name alone: without the `#` of a link, the `foe.` of `foe.skill`, or the `.start` of `skill.start`. A
    /// section that is named by its title or its file is defined at an empty place, where its heading begins.
    Place place{};
    bool defines = false;
};

class NameIndex {
  public:
    /// One that is nowhere is left out, as in a document from Pandoc.
    void add(Mention mention);
    /// In source order, and each once.
    [[nodiscard]] std::vector<Mention> all() const;

  private:
    std::vector<Mention> mentions_;
};

/// The text of all titles, paragraphs, labels, captions, notes, hints and replies.
std::vector<const Text*> prose_of(const Book& book);

} // namespace tabook
