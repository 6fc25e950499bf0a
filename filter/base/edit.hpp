// Changing an author's files: only the bytes of the given places change.
#pragma once

#include "filter/base/source.hpp"

namespace tabook {

/// `text` is clean: it gets the file's own line ends and encoding when it is applied.
struct Replacement {
    Place place{};
    std::string text{};

    bool operator==(const Replacement&) const = default;
};

/// In any order. The same replacement twice counts once, and insertions at one place keep their order.
using Edit = std::vector<Replacement>;

/// Whether two replacements cannot both be made.
bool clash(const Replacement& a, const Replacement& b);

/// What a diagnostic offers to do about itself.
struct Fix {
    std::string title{};
    Edit edit{};
    bool sure = false; // the author can have meant nothing else
};

/// Writes the known word in the place of a mistyped one. It is sure if only capitals, hyphens or the order of two
/// letters differ: a word with other letters may name what is yet to be written.
std::optional<Fix> respelling(Place place, std::string_view typed, const std::optional<std::string>& meant);

struct FileChange {
    fs::path path{};
    std::optional<std::string> before{}; // the bytes that it must still have; none for a new file
    std::string after{};
    std::string encoding{};
};
using FileChanges = std::vector<FileChange>;

/// The files that an edit changes. Throws a Refusal where a file's encoding cannot hold the new text, and a Failure for
/// standard input.
FileChanges changes_of(const Edit& edit, const Sources& sources);
/// A layer in which the changes are made, so that the book can be read as it would be.
FileLayer with_changes(FileLayer files, const FileChanges& changes);
/// As a unified diff.
std::string diff_of(const FileChange& change);

} // namespace tabook
