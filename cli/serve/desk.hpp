// What `tabook serve` shows: the book's site in memory, kept up with its files, and the author's bar.
#pragma once

#include "cli/output/report.hpp"
#include "cli/serve/server.hpp"
#include "cli/serve/watcher.hpp"
#include "formats/project/project.hpp"

#include <condition_variable>
#include <mutex>

namespace tabook {

class Desk {
  public:
    struct Manner {
        bool strict = false;
        std::string editor{}; // the origin of the page that frames it, which then shows the mistakes in its stead
    };

    /// Throws a Failure if the book cannot be read at all.
    Desk(ProjectRequest request, Manner manner);

    /// Rebuilds whenever a file that the book has looked for changes. It never returns.
    [[noreturn]] void watch();
    /// Safe from any thread. `path` has no leading slash, and `query` is the request's parameter `q`.
    Reply answer(const std::string& path, const std::string& query);

  private:
    /// A build that succeeded. It never changes, so a slow edition can be made from it while others take its place.
    struct Draft {
        Sources sources;
        Project project;
        std::map<std::string, std::string> files{};
        std::string bar{}; // JSON: what the bar knows of each section
    };
    struct State {
        std::shared_ptr<const Draft> draft{};
        std::string version{};
        Values findings{};         // of the last build
        Values edition_findings{}; // of the last PDF or EPUB of this version
        std::size_t changes = 0;
    };

    void rebuild();
    [[nodiscard]] Reply with_bar(int status, std::string html, const std::string& version) const;
    Reply news(const std::string& known);
    Reply edition(const State& state, std::string_view name);

    ProjectRequest request_;
    Manner manner_;
    Watcher watcher_;

    std::mutex mutex_; // guards the state
    std::condition_variable changed_;
    State state_;
};

} // namespace tabook
