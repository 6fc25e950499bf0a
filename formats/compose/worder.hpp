// An author's nodes as one edition shows them: with its links worded, and without what is for the others.
#pragma once

#include "formats/compose/game_text.hpp"

#include <functional>

namespace tabook {

class Worder {
  public:
    /// What stands in the place of a riddle. Without one, it stays a RiddleBlock.
    using RiddleWords = std::function<Nodes()>;

    Worder(const Job& job, Edition edition, RiddleWords riddle = {});
    /// As the site words it, but with the text of all editions.
    static Worder for_author(const Job& job);
    /// As paper words it, but with the text of all editions.
    static Worder for_editor(const Job& job);

    /// Text that holds no rules.
    Nodes operator()(const Nodes& nodes) const { return word(nodes, {}); }
    Nodes operator()(const Section& section) const { return word(section.body, {&section}); }

  private:
    /// What a node stands in.
    struct Context {
        const Section* section = nullptr;
        const SectionRule* rule = nullptr;
    };

    [[nodiscard]] Nodes word(const Nodes& nodes, Context context) const;
    [[nodiscard]] Nodes link(const Node& node, Nodes label, Context context) const;
    /// If they begin with a link into another book, that becomes one to its site, or mere words.
    [[nodiscard]] Nodes crossed(Nodes nodes) const;
    [[nodiscard]] bool shows_only_children(const Node& node) const;

    const Job& job_;
    Edition edition_;
    RiddleWords riddle_;
    std::optional<GameText> game_;
    bool everything_ = false;
    bool french_ = job_.book.settings.lang == "fr" || job_.book.settings.lang.starts_with("fr-");
};

/// What heads a section: its number, or its name where the book asks for names.
std::string label_of(const Job& job, std::size_t section);
/// Where a link into another book leads on the site; empty if that book has no `url`.
std::string address_of(const Crossing& crossing);
/// A section's number as it is printed in a link, and that as a link. As in a program's scenes, the ways into other
/// books count on from the sections.
Nodes numeral(const Job& job, std::size_t section);
Nodes numeral_link(const Job& job, std::size_t section);

} // namespace tabook
