// What a reader says of the things in a file that do not reach the book's readers.
#pragma once

#include "importers/imported.hpp"

#include <set>

namespace tabook {

class Losses {
  public:
    Losses(std::string file, Diagnostics& diagnostics) : file_(std::move(file)), diagnostics_(diagnostics) {}

    /// Warns that the file has `what`, quoting all its `words`, and returns the comment that marks its place.
    Node leave_out(const std::string& what, std::string_view words = "");
    /// The comment that keeps hidden words.
    Node hide(std::string_view words);
    /// Warns of an element that is not known, and that the caller reads on within it.
    void unknown(std::string_view element);
    /// Warns that the file has `what`, which may have come out wrong.
    void doubt(const std::string& what, const std::string& hint);

  private:
    void say_once(Problem problem, const std::string& what, const std::string& hint);

    std::string file_;
    Diagnostics& diagnostics_;
    std::set<std::string> said_;
};

/// The words of a text, with one space between them.
std::string single_spaced(std::string_view text);

} // namespace tabook
