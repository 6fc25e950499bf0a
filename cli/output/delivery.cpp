#include "cli/output/delivery.hpp"

#include "cli/output/site_folder.hpp"
#include "filter/base/handle.hpp"
#include "filter/base/text.hpp"

namespace tabook {
namespace {

/// Runs `write`, and words a failure by the path that the author knows, not by a staged one.
void writing(const fs::path& path, const auto& write) {
    try {
        write();
    } catch (const fs::filesystem_error& error) {
        throw Failure(cat("cannot write ", path.string(), ": ", error.code().message()));
    }
}

fs::path parent_of(const fs::path& path) { return fs::weakly_canonical(fs::absolute(path).parent_path()); }

/// Without a closing slash, which `weakly_canonical` keeps only if the folder does not exist.
fs::path real_folder(const fs::path& folder) {
    const fs::path real = fs::weakly_canonical(fs::absolute(folder));
    return real.has_filename() ? real : real.parent_path();
}

void close_stream(std::FILE* stream) { static_cast<void>(std::fclose(stream)); }

} // namespace

Delivery::Stage::Stage(const fs::path& folder) : path(folder / ".tabook-staging") {
    fs::remove_all(path);
    fs::create_directories(path); // a run that failed may have taken the folder back
}

Delivery::Stage::~Stage() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
}

Delivery::Delivery(const std::vector<fs::path>& inputs) {
    for (const fs::path& input : inputs)
        if (std::error_code unknown; !input.empty() && input != "-")
            inputs_.insert({fs::weakly_canonical(input, unknown), parent_of(input) / input.filename()});
}

Delivery::~Delivery() {
    stages_.clear();
    std::error_code in_use;
    for (const fs::path& folder : new_folders_) fs::remove(folder, in_use);
}

void Delivery::claim(const fs::path& folder) {
    if (claims_.contains(folder)) return;
    for (fs::path above = folder; !above.empty() && !fs::exists(fs::symlink_status(above)); above = above.parent_path())
        new_folders_.insert(above);
    fs::create_directories(folder);
    claims_.try_emplace(folder, folder);
}

const fs::path& Delivery::stage(const fs::path& folder) {
    claim(folder);
    return stages_.try_emplace(folder, folder).first->second.path;
}

void Delivery::replace(const fs::path& folder, const std::string& name, std::string_view bytes, bool durable) {
    const fs::path path = folder / name;
    if (inputs_.contains(path))
        throw Failure(cat("the output would overwrite ", name, ", which the book is made from\nname another with -o"));
    if (fs::is_directory(fs::symlink_status(path)))
        throw Failure(cat("cannot write ", path.string(), ": it is a folder"));
    renames_.emplace_back(stage(folder) / name, path);
    if (fs::path(name).has_parent_path()) fs::create_directories(renames_.back().first.parent_path());
    write_new_file(renames_.back().first, bytes, durable);
    if (durable && fs::exists(path)) fs::permissions(renames_.back().first, fs::status(path).permissions());
}

void Delivery::file(const fs::path& path, std::string bytes, bool durable) {
    writing(path, [&] {
        // A device or a pipe is written to, not replaced. Standard output may also lead to a plain file.
        if (is_standard_output(path) || fs::is_other(path)) {
            streams_.emplace_back(path, std::move(bytes));
            return;
        }
        const fs::path real = fs::weakly_canonical(fs::absolute(path));
        const bool own = inputs_.contains(real) || fs::is_directory(real);
        replace(own ? real.parent_path() : parent_of(path), (own ? real : path).filename().string(), bytes, durable);
    });
}

fs::path Delivery::file_below(const fs::path& folder, const fs::path& name, std::string_view bytes) {
    const fs::path real = real_folder(folder.empty() ? "." : folder);
    writing(folder / name, [&] { replace(real, name.string(), bytes); });
    return stage(real);
}

void Delivery::new_folder(const fs::path& folder, const Files& files) {
    writing(folder, [&] {
        const fs::path real = real_folder(folder);
        const bool exists = fs::exists(real);
        const fs::path staged = exists ? stage(real) : stage(real.parent_path()) / real.filename();
        std::set<fs::path> tops;
        for (const File& file : files) {
            fs::create_directories((staged / file.name).parent_path());
            write_new_file(staged / file.name, file.bytes);
            if (exists) tops.insert(*fs::path(file.name).begin());
        }
        for (const fs::path& top : tops) renames_.emplace_back(staged / top, real / top);
        if (!exists) renames_.emplace_back(staged, real);
    });
}

void Delivery::site(const fs::path& folder, const Files& files, const Settings& settings, bool force) {
    writing(folder, [&] {
        const fs::path real = real_folder(folder);
        claim(real.parent_path()); // another build may be making it just now
        if (!fs::exists(real)) return new_folder(folder, files);
        if (!fs::is_directory(real))
            throw Failure(cat("cannot write the site to ", folder.string(), ": it is a file, not a folder"));
        stage(real);
        const SiteChanges changes = plan_site_changes(real, files, settings, force);
        for (const File* file : changes.writes) replace(real, file->name, file->bytes);
        for (const std::string& name : changes.stale)
            if (!inputs_.contains(real / name)) removals_.push_back(real / name);
    });
}

void Delivery::commit_all_or_none() {
    // What is new, with where the file that it replaces is kept, if there was one.
    std::vector<std::pair<fs::path, fs::path>> done;
    try {
        for (const auto& rename : std::exchange(renames_, {}))
            writing(rename.second, [&] {
                const auto& [staged, path] = rename;
                if (fs::create_directories(path.parent_path())) done.emplace_back(path.parent_path(), "");
                const fs::path kept = fs::exists(fs::symlink_status(path)) ? staged.string() + ".old" : "";
                std::error_code no_links;
                if (!kept.empty()) fs::create_hard_link(path, kept, no_links);
                if (no_links) fs::copy(path, kept, fs::copy_options::copy_symlinks);
                fs::rename(staged, path);
                done.emplace_back(path, kept);
            });
    } catch (const Failure&) {
        for (std::error_code ignored; !done.empty(); done.pop_back()) {
            if (const auto& [path, kept] = done.back(); kept.empty())
                fs::remove(path, ignored);
            else
                fs::rename(kept, path, ignored);
        }
        throw;
    }
    commit();
}

void Delivery::commit() {
    for (const auto& rename : renames_) writing(rename.second, [&] { fs::rename(rename.first, rename.second); });
    for (const fs::path& path : removals_) writing(path, [&] { fs::remove(path); });
    new_folders_.clear();
    stages_.clear();
    claims_.clear();
    for (const auto& [path, bytes] : streams_) {
        const bool standard = is_standard_output(path);
        const Handle<std::FILE, close_stream> stream(standard ? nullptr : std::fopen(path.string().c_str(), "wb"));
        if (!standard && !stream)
            throw Failure(cat("cannot write ", path.string(), ": ", std::generic_category().message(errno)));
        write_stream(standard ? stdout : stream.get(), bytes);
    }
}

void write_whole(const fs::path& path, std::string_view bytes, bool durable) {
    Delivery delivery({});
    delivery.file(path, std::string(bytes), durable);
    delivery.commit();
}

} // namespace tabook
