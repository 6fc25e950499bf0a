// A file as it is on the disk, and the way there from its clean text.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tabook {

/// `text` without what no edition can hold: control characters, noncharacters and broken sequences.
std::string printable(std::string_view text);
/// Printable, composed, and with "\n" for each line end.
std::string clean_text(std::string_view text);

/// Bytes in an encoding as UTF-8. A byte order mark stays.
std::string decoded(std::string_view bytes, const std::string& encoding);

class SavedFile {
  public:
    /// No `encoding` means UTF-8.
    explicit SavedFile(std::string bytes, std::string encoding = "");

    [[nodiscard]] const std::string& bytes() const { return bytes_; }
    [[nodiscard]] const std::string& encoding() const { return encoding_; }
    /// In UTF-8, but with its own mark, line ends and accents.
    [[nodiscard]] std::string_view text() const { return encoding_.empty() ? bytes_ : text_; }
    [[nodiscard]] const std::string& clean() const { return clean_; }

    /// Where an offset of the clean text is in `text()`.
    [[nodiscard]] std::size_t offset_of(std::size_t clean_offset) const;
    /// That of its first line.
    [[nodiscard]] std::string_view line_end() const;
    /// Another text in this file's encoding. Nothing if that cannot hold it, or would change bytes of the file's own.
    [[nodiscard]] std::optional<std::string> encoded(std::string_view text) const;

  private:
    /// The end of something that cleaning has changed.
    struct Shift {
        std::size_t clean;
        std::size_t saved;
    };

    std::string bytes_;
    std::string encoding_;
    std::string text_;
    std::string clean_;
    std::vector<Shift> shifts_{{0, 0}};
};

} // namespace tabook
