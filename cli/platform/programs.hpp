// Starting other programs, which only the editor does. No shell reads their arguments.
#pragma once

#include <string>
#include <vector>

namespace tabook {

/// Another run of tabook itself, which reports its progress.
class Subcommand {
  public:
    /// Throws a Failure if it cannot be started.
    explicit Subcommand(const std::vector<std::string>& arguments);
    Subcommand(const Subcommand&) = delete;
    Subcommand& operator=(const Subcommand&) = delete;
    ~Subcommand();

    /// What it has printed since, for which it waits. Nothing once it has ended.
    [[nodiscard]] std::string read() const;
    /// Safe from any thread, until `succeeded` is called.
    void stop() const;
    /// Waits for its end.
    bool succeeded();

  private:
    int process_ = -1;
    int output_ = -1;
};

/// With the program that BROWSER names, or else the desktop's own. Returns whether that could be started.
bool open_in_browser(const std::string& address);

} // namespace tabook
