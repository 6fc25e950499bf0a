// Which numbers in a manuscript's text send the reader to a section.
#pragma once

#include "importers/imported.hpp"

#include <set>

namespace tabook {

/// A number in the text that the author should look at.
struct Doubt {
    std::size_t passage = 0;
    int number = 0;
    std::string words{}; // about it
};

struct References {
    std::set<int> reached{};
    std::vector<Doubt> missing{}; // it is surely meant, but there is no such section
    std::vector<Doubt> doubtful{};
    std::vector<Doubt> guessed{}; // made links, though a word follows
    std::string language{};       // of most of the phrases
};

/// Makes a link of each reference. `names` are the sections', by number; `linked` are those that links reach already.
References link_references(const std::vector<Nodes*>& passages, const std::map<int, std::string>& names,
                           std::set<int> linked);

} // namespace tabook
