// The files of a book as clean UTF-8, and places in them.
#pragma once

#include "filter/base/saved.hpp"

#include <cstdint>
#include <deque>
#include <filesystem>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace tabook {

namespace fs = std::filesystem;

/// Wrong usage, or a failed read or write: nothing that editing the book would mend.
struct Failure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A stretch of a source's text. The default is no place in particular.
struct Place {
    static constexpr std::uint32_t nowhere = UINT32_MAX;
    std::uint32_t file = nowhere;
    std::uint32_t offset = 0;
    std::uint32_t length = 0;

    [[nodiscard]] bool known() const { return file != nowhere; }
    /// The stretch that begins `skip` bytes into this one.
    [[nodiscard]] Place part(std::size_t skip, std::size_t size) const {
        return {file, offset + static_cast<std::uint32_t>(skip), static_cast<std::uint32_t>(size)};
    }
    [[nodiscard]] std::uint32_t end() const { return offset + length; }
    /// The empty stretch at its end.
    [[nodiscard]] Place after() const { return part(length, 0); }
    /// From the start of this stretch to the end of a later one.
    [[nodiscard]] Place through(Place last) const { return part(0, last.end() - offset); }
    bool operator==(const Place&) const = default;
    bool operator<(const Place& other) const { return file != other.file ? file < other.file : offset < other.offset; }
};

/// Lines and columns count from 1; columns count the characters of the file as it is saved.
struct Position {
    std::size_t line = 0;
    std::size_t column = 0;
    std::string_view before{}; // the line up to the place
    std::string_view after{};  // the rest of the line
};

class Source {
  public:
    Source(fs::path path, SavedFile saved);

    /// A place that can only be described, as in a document that came from Pandoc. The description is its text.
    static Source without_lines(std::string description) { return {{}, SavedFile(std::move(description))}; }

    [[nodiscard]] bool has_lines() const { return !path_.empty(); }
    [[nodiscard]] const fs::path& path() const { return path_; }
    [[nodiscard]] std::string name() const { return path_ == "-" ? "<stdin>" : path_.string(); }
    [[nodiscard]] std::string_view text() const { return saved_.clean(); }
    [[nodiscard]] const SavedFile& saved() const { return saved_; }
    [[nodiscard]] Position position(std::size_t offset) const;

  private:
    fs::path path_;
    SavedFile saved_;
    std::vector<std::uint32_t> line_starts_{0};
};

/// The disk, with unsaved files lying over it.
class FileLayer {
  public:
    void lay_over(const fs::path& path, std::string bytes);
    [[nodiscard]] bool exists(const fs::path& path) const;
    /// As `read_file`.
    [[nodiscard]] std::string read(const fs::path& path, std::size_t most) const;

  private:
    std::map<fs::path, std::string> unsaved_;
};

/// Indexed by `Place::file`. A deque, so that views of a text outlive later additions.
struct Sources : std::deque<Source> {
    FileLayer files{}; // from which they are loaded

    /// What stands at a place; nothing if that is in no file.
    [[nodiscard]] std::string_view text_at(Place place) const;
    /// "book.md:12"
    [[nodiscard]] std::string file_and_line(Place place) const;
    /// Where a name first stands within a place, as a whole word; or nowhere.
    [[nodiscard]] Place find_word(Place within, std::string_view word) const;
    /// Where a text is written from a place on, if the source has more signs than it: as YAML folds and escapes a
    /// value, and as a quotation has marks at the start of each line. Or nowhere.
    [[nodiscard]] Place find_spread(Place from, std::string_view text) const;
};

/// A path from the root, with its symbolic links followed. It need not exist.
fs::path real_path(const fs::path& path);
/// Whether a path, with its symbolic links followed, leads into a folder. Neither need exist.
bool lies_within(const fs::path& path, const fs::path& folder);

bool names_markdown(const fs::path& path);
/// Whether a walk through a book's folder passes this entry by.
bool is_hidden_entry(const fs::path& path);
/// A folder and those below it, but for hidden ones and what symbolic links lead to.
std::set<fs::path> folders_below(const fs::path& folder);

/// At most `most + 1` bytes of a file, so that the caller can tell one that is too long. "-" is standard input.
std::string read_file(const fs::path& path, std::size_t most);

} // namespace tabook
