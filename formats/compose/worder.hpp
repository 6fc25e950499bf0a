// An author's nodes as one edition shows them: with its links worded, and without what is for the others.
#pragma once

#include "formats/compose/job.hpp"

#include <functional>

namespace tabook {

class Worder {
  public:
    /// What stands in the place of a riddle. Without one, it stays a RiddleBlock.
    using RiddleWords = std::function<Nodes()>;

    Worder(const Job& job, Edition edition, RiddleWords riddle = {})
        : job_(job), edition_(edition), riddle_(std::move(riddle)) {}
    /// As the site words it, but with the text of all editions.
    static Worder for_author(const Job& job);

    Nodes operator()(const Nodes& nodes) const;

  private:
    [[nodiscard]] bool shows_only_children(const Node& node) const;
    [[nodiscard]] Nodes label(const Link& link, Nodes own) const;

    const Job& job_;
    Edition edition_;
    RiddleWords riddle_;
    bool everything_ = false;
};

/// What heads a section: its number, or its name where the book asks for names.
std::string label_of(const Job& job, std::size_t section);
/// A section's number as it is printed in a link, and that as a link.
Nodes numeral(const Job& job, std::size_t section);
Nodes numeral_link(const Job& job, std::size_t section);

} // namespace tabook
