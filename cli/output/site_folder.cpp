#include "cli/output/site_folder.hpp"

#include "filter/base/text.hpp"
#include "formats/site/ownership.hpp"
#include "formats/site/site.hpp"

#include <algorithm>
#include <set>

namespace tabook {
namespace {

/// A symbolic link is never followed, so it is nobody's page.
PageOwner owner_of(const fs::path& path) {
    constexpr std::size_t head = 16384;
    return fs::is_regular_file(fs::symlink_status(path)) ? owner_of_page(read_file(path, head)) : PageOwner{};
}

/// The names that a site gives its pages. An author's copy of one, under another name, is theirs to keep.
bool is_page_name(std::string_view name, std::string_view prefix) {
    if (!name.starts_with(prefix) || !name.ends_with(".html")) return false;
    name = name.substr(prefix.size(), name.size() - prefix.size() - 5);
    return name.size() >= 12 && name.size() <= 19 &&
           name.find_first_not_of("0123456789abcdefghijklmnopqrstuvwxyz") == npos;
}

[[noreturn]] void refuse(const fs::path& folder, const std::string& what) {
    throw Failure(cat(
        fs::proximate(folder).string(), " holds ", what,
        "\nchoose another folder, or another prefix and entry-page; if this book was renamed, --force replaces it, but "
        "its readers lose their saves: to keep them, set the old title and author again, or the old `identifier`"));
}

} // namespace

SiteChanges plan_site_changes(const fs::path& folder, const Files& files, const Settings& settings, bool force) {
    std::map<std::string, bool> present; // and whether each is a plain file
    for (const fs::directory_entry& entry : fs::directory_iterator(folder))
        present.emplace(entry.path().filename().string(), !entry.is_symlink() && entry.is_regular_file());
    std::set<std::string> marks{book_mark(settings), default_book_mark(settings)};
    const PageOwner previous = owner_of(folder / settings.entry_page);
    if (present.contains(settings.entry_page) && !marks.contains(previous.mark) && !force)
        refuse(folder, previous.mark.empty() ? cat("a page ", settings.entry_page, " that is not this book's")
                                             : "another book");
    if (!previous.mark.empty()) marks.insert(previous.mark);

    SiteChanges changes;
    std::vector<const File*> replaced;
    for (const File& file : files) {
        const auto old = present.extract(file.name);
        if (old && old.mapped() && read_file(folder / file.name, file.bytes.size()) == file.bytes) continue;
        if (old && file.name == not_found_page && !marks.contains(owner_of(folder / file.name).mark)) continue;
        (old || &file == &files.back() ? replaced : changes.writes).push_back(&file);
    }
    changes.writes.insert(changes.writes.end(), replaced.begin(), replaced.end());

    const auto is_ours = [&](std::string_view prefix) {
        return prefix == settings.prefix || (!previous.mark.empty() && prefix == previous.prefix);
    };
    for (const auto& [name, plain] : present) {
        if (!is_page_name(name, settings.prefix) && !is_page_name(name, previous.prefix)) continue;
        const PageOwner owner = owner_of(folder / name);
        if (owner.mark.empty() || !is_ours(owner.prefix) || !is_page_name(name, owner.prefix)) continue;
        if (!marks.contains(owner.mark) && owner.prefix != settings.prefix) continue;
        if (!marks.contains(owner.mark) && !force)
            refuse(folder, cat("another book whose files also begin with ", settings.prefix));
        marks.insert(owner.mark);
        changes.stale.push_back(name);
    }
    for (const auto& [name, plain] : present) {
        const auto owns = [&name = name](const std::string& mark) { return is_owned_name(name, mark); };
        if (plain && std::ranges::any_of(marks, owns) && is_ours(prefix_of_owned(name))) changes.stale.push_back(name);
    }
    return changes;
}

} // namespace tabook
