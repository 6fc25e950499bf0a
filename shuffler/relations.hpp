// Which sections must not share a spread.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace tabook {

/// Why two sections spoil each other, the worst reason first.
struct Relation {
    enum class Kind { outcome, sibling, two_step, apart };
    Kind kind{};
    std::size_t from = 0; // links to `to`, or leads to it through `via`
    std::size_t to = 0;
    std::size_t via = 0; // the section between them, or the one that links to both
};

/// The pairs are not listed, as one section with 10,000 exits has fifty million.
class Relations {
  public:
    using Lists = std::vector<std::vector<std::size_t>>;

    /// For each section, those that it links to and those that it is set apart from.
    Relations(Lists links, const Lists& apart);

    [[nodiscard]] std::optional<Relation> between(std::size_t a, std::size_t b) const;
    /// The sections that a link joins to this one, in either direction.
    [[nodiscard]] const std::vector<std::size_t>& joined(std::size_t section) const { return joined_[section]; }
    [[nodiscard]] const std::vector<std::size_t>& exits(std::size_t section) const { return out_[section]; }
    /// The sections related to this one, except through a section with very many links.
    [[nodiscard]] std::vector<std::size_t> neighbours(std::size_t section) const;
    [[nodiscard]] std::size_t size() const { return out_.size(); }

  private:
    Lists out_;
    Lists in_;
    Lists apart_;
    Lists joined_;
};

} // namespace tabook
