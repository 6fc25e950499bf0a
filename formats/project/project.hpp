// Loads a book as the commands, the preview and the Pandoc filter need it: read, checked and numbered.
#pragma once

#include "filter/revise/translated.hpp"
#include "formats/compose/job.hpp"
#include "formats/numbering/lock.hpp"

#include <memory>

namespace tabook {

enum class LockUse {
    read,
    try_out, // it need not exist yet
    rewrite, // nor is it compared with the book, as writing it is the remedy for all that could be said
};

struct Project;

/// Which book to load, and what only whoever builds it may decide.
struct ProjectRequest {
    std::vector<fs::path> paths{}; // files and folders; "-" is standard input
    std::vector<Assignment> flags{};
    std::string encoding{}; // of sources that are not UTF-8
    bool unsafe_html = false;
    std::vector<fs::path> resource_paths{};
    LockUse lock_use = LockUse::read;
    bool no_lock = false;
    std::optional<long long> epoch{}; // SOURCE_DATE_EPOCH
    std::vector<fs::path> data_folders{};
    bool as_original = false;                  // it is loaded for a translation of it
    bool as_neighbour = false;                 // it is loaded for another book of its series
    std::shared_ptr<const Project> original{}; // for which it is loaded as a translation
};

struct Project {
    Book book;
    Wording wording;
    Theme theme{};
    Numbers numbers{}; // none if the book has errors
    /// Each section's number in the lock, if one is in force.
    std::optional<Numbers> locked{};
    std::optional<Lock> lock{};
    fs::path lock_path{}; // empty for a book from standard input
    /// The first source's name without its ending, from which outputs take theirs.
    std::string stem{};
    /// Every file that was read, but for the lock.
    std::vector<fs::path> inputs{};
    std::optional<long long> epoch{};
    std::vector<fs::path> data_folders{};
    std::vector<fs::path> paths{};         // that name it
    std::vector<Place> bodies{};           // the Markdown of each source
    std::vector<Assignment> assignments{}; // its own front matter
    /// Only a translation has these. Its lock is the original's.
    std::shared_ptr<const Project> original{};
    TranslationRecord record{};
    fs::path record_path{};

    [[nodiscard]] Job job(Workspace& workspace) const;
    /// The files that no output may replace.
    [[nodiscard]] std::vector<fs::path> inputs_and_lock() const;
};

/// Throws a Failure, with a suggestion, if there is no such file or folder.
void require_source(const fs::path& path);
/// The book's faults go into the workspace. Throws a Refusal where reading cannot go on.
Project load_project(const ProjectRequest& request, Workspace& workspace);
/// Likewise, but a Refusal goes into the workspace too. Nothing if the book has any error.
std::optional<Project> load_sound_project(const ProjectRequest& request, Workspace& workspace);
/// Numbers a book that came from no file, by the lock that its settings name, if any.
Project project_of(Book book, Wording wording, Workspace& workspace);

} // namespace tabook
