// Follows cmark's inline nodes through the text. cmark's own columns are often wrong, and it does not tell
// `[x]` from `\[x\]` or a typed quotation mark from a smart one; the text does.
#pragma once

#include <string_view>

namespace tabook::draft {

class Cursor {
  public:
    Cursor() = default;
    /// Over one block, which is `text` from `at` on.
    Cursor(std::string_view text, std::size_t at) : text_(text), at_(at) {}

    [[nodiscard]] std::size_t at() const { return at_; }
    [[nodiscard]] std::string_view rest() const { return text_.substr(at_); }

    /// Passes the next `[` or `]`. False if it was escaped or written as an entity.
    bool pass_bracket(char bracket);
    /// Passes the next `part` and returns where it begins. Where there is none, it stays.
    std::size_t pass(std::string_view part);
    /// Passes the destination or reference after a link's label.
    void pass_destination();
    void pass_code_span();
    /// Whether `mark`, the next quotation mark of the parsed text, was a straight one in the source.
    bool pass_quote(std::string_view mark);
    /// Whether the next link is `<address>`.
    [[nodiscard]] bool at_autolink(std::string_view address) const;

  private:
    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t quote_at_ = 0;
};

} // namespace tabook::draft
