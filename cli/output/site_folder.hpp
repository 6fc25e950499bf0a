// What must change in a folder that exists, for it to hold a new edition of a site.
#pragma once

#include "formats/compose/job.hpp"

namespace tabook {

struct SiteChanges {
    /// New names come first and the entry page last, so that no link is dead at any moment.
    std::vector<const File*> writes{};
    /// This book's files that the new edition lacks.
    std::vector<std::string> stale{};
};

/// Throws a Failure if the folder is another book's, or has someone else's entry page, unless `force`.
SiteChanges plan_site_changes(const fs::path& folder, const Files& files, const Settings& settings, bool force);

} // namespace tabook
