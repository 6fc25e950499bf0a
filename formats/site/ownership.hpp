// How a build tells its own book's files from all others in a folder, without publishing a list of them:
// each page carries the book's mark, and every other file's name ends in a check that is made from that mark.
#pragma once

#include "filter/settings/settings.hpp"

namespace tabook {

/// Public, and lasting as long as the book's identifier. Readers' saves carry it too.
std::string book_mark(const Settings& settings);
/// The mark that the book had before it was given an `identifier`.
std::string default_book_mark(const Settings& settings);
/// What a draft's saves know a section by. Unlike its page's name, it outlasts a new answer, secret or prefix.
std::string section_mark(const Settings& settings, std::string_view first_name);

/// The name of a file that is no page. `hash` makes it unguessable.
std::string owned_name(const Settings& settings, std::string_view hash, std::string_view extension);
bool is_owned_name(std::string_view name, std::string_view mark);
std::string_view prefix_of_owned(std::string_view name);

struct PageOwner {
    std::string mark{}; // empty if the page is not tabook's
    std::string prefix{};
};

/// The first kilobyte or so of the page is enough.
PageOwner owner_of_page(std::string_view html);
/// The tag that `owner_of_page` looks for.
std::string owner_tag(const Settings& settings);

} // namespace tabook
