// What a translator translates: the words of a book, a paragraph at a time, without its markup, names and rules.
#pragma once

#include "filter/model/book.hpp"

namespace tabook {

struct Phrase {
    std::string text{}; // on one line
    Place place{};
    bool is_answer = false;
};

/// Of a section, a piece of matter, the settings or the sheet.
struct Words {
    std::string key{};   // "section well", by its first name; "matter preface", "settings" or "sheet"
    std::string shown{}; // as a message calls it
    Place place{};
    const Passage* passage = nullptr;
    std::vector<Phrase> phrases{};
};

/// `assignments` are the book's own front matter. The passages come in source order, after the settings and the sheet.
std::vector<Words> words_of(const Book& book, const std::vector<Assignment>& assignments, const Sources& sources);

/// For each of the translation's, its like in the original, or null. Matter that no name matches is paired in order,
/// as its title may be all the name that it has.
std::vector<const Words*> pair_words(const std::vector<Words>& translation, const std::vector<Words>& original);

} // namespace tabook
