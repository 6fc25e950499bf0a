// Writes a passage's pieces as a section's blocks, and tells the author what is left to do.
#pragma once

#include "importers/imported.hpp"
#include "importers/twine/ledger.hpp"
#include "importers/twine/pictures.hpp"
#include "importers/twine/plot.hpp"

namespace tabook::twine {

/// What the writers of all passages share.
struct Writing {
    const Plot& plot;
    const Ledger& ledger;
    SectionNames& names;
    Diagnostics& diagnostics;
    Pictures pictures;
    bool gordian = false;

    Nodes extras{};                       // sections for what a click runs
    std::set<std::size_t> untranslated{}; // the macros' serials
    std::set<std::string> written_out{};  // the passages that stand within others
    bool has_rules = false;
};

std::string capitalised(std::string words);
/// A name for a section, short enough for a rule to hold.
std::string section_name(SectionNames& names, std::string_view words);
Nodes write_passage(const TwinePassage& passage, Pieces pieces, Writing& writing);

} // namespace tabook::twine
