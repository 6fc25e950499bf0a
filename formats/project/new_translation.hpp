// The files of a new translation: a copy of the book to translate, and the record of what it was made from.
#pragma once

#include "formats/project/project.hpp"

namespace tabook {

struct NewTranslation {
    Files files{};
    std::vector<fs::path> paths{}; // that name it on the command line
    std::string listing{};         // that names it in the original's `translations`
};

/// Throws a Failure if the folder would be read as part of the original.
NewTranslation new_translation(const Project& original, const std::string& lang, const fs::path& folder,
                               const Sources& sources);

} // namespace tabook
