#include "cli/output/rewrite.hpp"

#include "cli/output/delivery.hpp"
#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace tabook {
namespace {

constexpr std::string_view journal_name = ".tabook-edit";

/// In CBOR, whose texts may hold any bytes.
std::string journal_of(const FileChanges& changes, const fs::path& folder) {
    nlohmann::json files;
    for (const FileChange& change : changes) {
        files.push_back(
            {{"path", real_path(change.path).lexically_relative(folder).string()}, {"after", change.after}});
        if (change.before) files.back()["before"] = *change.before;
    }
    std::string bytes;
    nlohmann::json::to_cbor(files, bytes);
    return bytes;
}

[[noreturn]] void refuse_journal(const fs::path& journal, const std::string& why) {
    throw Failure(cat("a change to this book was interrupted, and cannot be undone, as ", why,
                      "\nsome of its files may have been changed and others not; look them over, and delete ",
                      fs::proximate(journal).string()));
}

FileChanges read_journal(const fs::path& journal) {
    FileChanges changes;
    try {
        for (const nlohmann::json& file : nlohmann::json::from_cbor(read_file(journal, limits::asset_bytes))) {
            changes.push_back({.path = real_path(journal.parent_path() / file.at("path").get<std::string>()),
                               .after = file.at("after").get<std::string>()});
            if (file.contains("before")) changes.back().before = file.at("before").get<std::string>();
        }
    } catch (const nlohmann::json::exception&) {
        refuse_journal(journal, "its record is damaged");
    }
    return changes;
}

void require_unchanged(const FileChange& change) {
    if (bytes_on_disk(change.path) != change.before)
        throw Failure(
            cat(change.path.string(), " has changed since it was read, so nothing was written\nrun the command again"));
}

void write_all(const FileChanges& changes, const fs::path& folder) {
    Delivery delivery({});
    delivery.claim(folder);
    if (changes.size() > 1) {
        delivery.file(folder / journal_name, journal_of(changes, folder), true);
        delivery.remove(folder / journal_name);
    }
    for (const FileChange& change : changes) {
        if (change.before && (fs::status(change.path).permissions() & fs::perms::owner_write) == fs::perms::none)
            throw Failure(cat("cannot write ", change.path.string(), ": it is read-only"));
        // What a symbolic link leads to is changed, and the link stays.
        delivery.file(fs::is_symlink(change.path) ? real_path(change.path) : change.path, change.after, true);
    }
    std::ranges::for_each(changes, require_unchanged);
    delivery.commit();
}

} // namespace

std::optional<std::string> bytes_on_disk(const fs::path& path, std::size_t most) {
    return fs::exists(path) ? std::optional(read_file(path, most)) : std::nullopt;
}

void rewrite_files(const FileChanges& changes, const fs::path& book_folder) {
    try {
        write_all(changes, fs::canonical(book_folder));
    } catch (const Failure&) {
        undo_interrupted_edit(book_folder);
        throw;
    }
}

bool undo_interrupted_edit(const fs::path& book_folder) {
    if (std::error_code unknown; !fs::exists(book_folder / journal_name, unknown)) return false;
    const fs::path journal = fs::canonical(book_folder) / journal_name;
    Delivery delivery({});
    delivery.claim(journal.parent_path());
    if (!fs::exists(journal)) return false; // the edit was still under way
    for (const FileChange& change : read_journal(journal)) {
        const std::string name = fs::proximate(change.path).string();
        const auto bytes = bytes_on_disk(change.path);
        if (bytes == change.before) continue;
        if (bytes != change.after) refuse_journal(journal, name + " has changed since");
        // The journal of someone else's book must not reach further than its lock or its translations could.
        const bool is_source = among(change.path.extension().string(), ".md .markdown .lock");
        if (!lies_within(change.path, book_folder) && !(is_source && lies_within(change.path, ".")))
            refuse_journal(journal, name + " lies outside the book's folder");
        if (change.before)
            delivery.file(change.path, *change.before, true);
        else
            delivery.remove(change.path);
    }
    delivery.remove(journal);
    delivery.commit();
    return true;
}

} // namespace tabook
