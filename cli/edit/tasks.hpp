// What the editor's buttons do. Each runs a command of tabook's in a process of its own, which can be stopped at any
// moment, as a command writes its files whole or not at all.
#pragma once

#include "cli/platform/programs.hpp"

#include <mutex>

namespace tabook {

/// Safe from any thread. It runs one at a time.
class Tasks {
  public:
    struct Result {
        bool succeeded = false;
        bool was_stopped = false;
        std::string report{};
    };

    /// Waits for its end. Throws a Failure if another is running.
    Result run(const std::vector<std::string>& arguments);
    /// Such as "solving: 40%"; or nothing.
    std::string progress();
    void stop();

  private:
    std::mutex busy_;
    std::mutex mutex_; // guards the rest
    Subcommand* running_ = nullptr;
    std::string printed_;
    bool was_stopped_ = false;
};

} // namespace tabook
