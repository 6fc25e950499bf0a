// A book's files as the editor's page has them: in UTF-8 with "\n", and known by a digest of their bytes.
#pragma once

#include "cli/edit/versions.hpp"
#include "formats/project/project.hpp"

#include <mutex>

namespace tabook {

/// Safe from any thread. A name that is no file of the book's is a Failure.
class Texts {
  public:
    struct Text {
        std::string text{};
        std::string digest{}; // empty if the file is gone
    };

    explicit Texts(const ProjectRequest& book);

    [[nodiscard]] const fs::path& folder() const { return folder_; }
    [[nodiscard]] fs::path path_of(const std::string& name) const;
    /// Each file's name, with its digest.
    Pairs list();
    Text read(const std::string& name);
    /// In the file's own encoding and line ends. Returns the new digest; or nothing, if the file is no longer `base`.
    std::optional<std::string> save(const std::string& name, const std::string& base, std::string_view text);

    std::vector<std::string> versions(const std::string& name);
    std::string read_version(const std::string& name, const std::string& version);
    /// A text that is about to be given up.
    void keep(const std::string& name, const std::string& text);

  private:
    [[nodiscard]] SavedFile decode(const std::string& bytes, const fs::path& path) const;
    Versions& versions_of(const std::string& name);

    std::vector<fs::path> paths_;
    std::string encoding_;
    fs::path folder_;

    std::mutex mutex_;
    std::map<std::string, Versions> versions_;
    std::map<std::string, std::pair<std::string, std::string>> digests_; // each with the stamp of its file
};

} // namespace tabook
