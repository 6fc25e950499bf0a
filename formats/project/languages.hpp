// A book in several languages: loading a translation's original, and an original's translations.
#pragma once

#include "filter/read/read.hpp"
#include "filter/revise/translation.hpp"
#include "formats/project/project.hpp"

namespace tabook {

/// The original that the manuscript names, or null. Throws a Refusal if that has errors.
std::shared_ptr<const Project> load_original(const Manuscript& manuscript, const ProjectRequest& request,
                                             Workspace& workspace);
/// Gives a translation what it inherits, before its text is read.
void inherit_from(const Project& original, const ProjectRequest& request, Manuscript& manuscript, ReadOptions& reading,
                  Workspace& workspace);
/// Gives a translation its original's numbers, and says where the two differ.
void follow_original(Project& project, const ProjectRequest& request, Workspace& workspace);

Translation translation_in(const Project& project, const Sources& sources);
/// Throws a Failure for a translation, which says to run `command` on its original.
void require_original(const Project& project, std::string_view command, std::string_view rest = "");

/// Those that the book lists, of which only the errors are reported. Throws a Refusal if there are any.
std::vector<Project> load_translations(const Project& original, const ProjectRequest& request, Workspace& workspace);
/// Throws a Refusal unless the translation has just the original's sections, with their numbers.
void require_same_numbers(const Project& translation);

/// Where a translation keeps the record of what it was made from. `first` is its first file, or its folder.
fs::path record_path(const fs::path& first, bool is_folder);

} // namespace tabook
