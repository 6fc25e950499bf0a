// The one place that writes output. Everything is first written to a staging folder beside its destination, and
// renamed into place only when all of it is whole: a failed or killed build leaves the previous edition usable.
#pragma once

#include "cli/platform/system.hpp"
#include "formats/compose/job.hpp"

#include <set>

namespace tabook {

class Delivery {
  public:
    /// `inputs` are the files that must never be overwritten.
    explicit Delivery(const std::vector<fs::path>& inputs);
    Delivery(const Delivery&) = delete;
    Delivery& operator=(const Delivery&) = delete;
    /// Without a commit, nothing is left of it: neither what was staged, nor a folder that was made for it.
    ~Delivery();

    /// "-" is standard output. What is `durable` reaches the disk before it is in place, and keeps its permissions.
    void file(const fs::path& path, std::string bytes, bool durable = false);
    /// A file in or below `folder`. Until the commit it has the same `name` in the folder that is returned, and no
    /// folder is made for it.
    fs::path file_below(const fs::path& folder, const fs::path& name, std::string_view bytes);
    /// Leaves all files in the folder that are not this book's. The entry page must be the last of `files`.
    void site(const fs::path& folder, const Files& files, const Settings& settings, bool force);
    /// A folder that does not exist, or is empty.
    void new_folder(const fs::path& folder, const Files& files);
    /// After the files are in place.
    void remove(const fs::path& path) { removals_.push_back(path); }
    /// Keeps other runs from writing in a folder. It is claimed before any inside it, so that two cannot wait for each
    /// other.
    void claim(const fs::path& folder);
    void commit();
    /// Likewise, in the order given; but if one file cannot be put in place, those before it are taken back.
    void commit_all_or_none();

  private:
    /// A claimed folder's staging folder, which goes when the delivery ends. What a killed build left goes first.
    struct Stage {
        explicit Stage(const fs::path& folder);
        Stage(const Stage&) = delete;
        Stage& operator=(const Stage&) = delete;
        ~Stage();

        fs::path path;
    };

    const fs::path& stage(const fs::path& folder);
    void replace(const fs::path& folder, const std::string& name, std::string_view bytes, bool durable = false);

    std::set<fs::path> inputs_;
    std::set<fs::path, std::greater<>> new_folders_; // the innermost first
    std::map<fs::path, FolderClaim> claims_;
    std::map<fs::path, Stage> stages_;
    std::vector<std::pair<fs::path, fs::path>> renames_;
    std::vector<fs::path> removals_;
    std::vector<std::pair<fs::path, std::string>> streams_;
};

/// A delivery of one file.
void write_whole(const fs::path& path, std::string_view bytes, bool durable = false);

} // namespace tabook
