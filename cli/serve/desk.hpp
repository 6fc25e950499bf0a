// What `tabook serve` shows: the book's site in memory, kept up with its files, and the author's bar.
#pragma once

#include "cli/serve/listener.hpp"
#include "formats/project/project.hpp"

#include <condition_variable>
#include <mutex>

namespace tabook {

class Desk {
  public:
    /// Throws a Failure if the book cannot be read at all.
    Desk(ProjectRequest request, bool strict);

    /// Rebuilds whenever a file of the book changes. It never returns.
    [[noreturn]] void watch();

    /// Safe from any thread. `path` has no leading slash, and `query` is the request's parameter `q`.
    Reply answer(const std::string& path, const std::string& query);

  private:
    /// A build that succeeded.
    struct Draft {
        Workspace workspace;
        std::optional<Project> project;
        std::map<std::string, std::string> files;
        std::string bar; // JSON: what the bar knows of each section
    };
    using Stamps = std::map<fs::path, std::string>;

    void rebuild();
    [[nodiscard]] Reply page(int status, const std::string& name) const;
    Reply edition(std::string_view name);

    ProjectRequest request_;
    bool strict_;
    Stamps stamps_;
    std::mutex mutex_; // guards all below
    std::condition_variable changed_;
    std::unique_ptr<Draft> draft_;
    std::string errors_;
    std::string warnings_;
    std::string version_;
};

} // namespace tabook
