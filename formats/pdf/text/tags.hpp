// What the things on a page mean, for readers who cannot see it.
#pragma once

#include <deque>
#include <string>

namespace tabook {

/// An element of the book's structure. What has none is only decoration.
struct Tag {
    std::string_view role{}; // as PDF calls it: "P", "Link", "TD"
    const Tag* parent = nullptr;
    std::size_t index = 0; // in the order of reading
    std::string description{};
    std::string language{};
    int level = 0;           // of a heading
    std::size_t columns = 1; // of a cell
    std::size_t rows = 1;
    bool heads_row = false;
    std::string_view numbering{}; // of a list, as PDF calls it: "Decimal", "Disc"
};

class Tags {
  public:
    /// Nothing has a tag until this is called.
    const Tag* begin() { return &all_.emplace_back(Tag{"Document"}); }
    /// Within what has no tag, nothing has.
    const Tag* add(Tag tag) {
        tag.index = all_.size();
        return tag.parent == nullptr ? nullptr : &all_.emplace_back(std::move(tag));
    }
    [[nodiscard]] const std::deque<Tag>& all() const { return all_; }

  private:
    std::deque<Tag> all_;
};

} // namespace tabook
