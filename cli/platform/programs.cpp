#include "cli/platform/programs.hpp"

#include "cli/platform/progress.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <thread>

namespace tabook {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& words) {
    std::vector<char*> pointers;
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    return pointers;
}

/// Without the variables that begin with `left_out`.
std::vector<std::string> environment(std::string_view left_out) {
    std::vector<std::string> all;
    for (char** each = environ; *each != nullptr; ++each)
        if (!std::string_view(*each).starts_with(left_out)) all.emplace_back(*each);
    return all;
}

/// It prints to `output`, and has none of our other files. Returns its number, or -1.
pid_t spawn(std::vector<std::string> command, std::vector<std::string> variables, int output, short flags) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) posix_spawn_file_actions_adddup2(&files, output, stream);
    posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_t manner;
    posix_spawnattr_init(&manner);
    posix_spawnattr_setsigdefault(&manner, &all);
    posix_spawnattr_setflags(&manner, static_cast<short>(flags | POSIX_SPAWN_SETSIGDEF));
    pid_t process = -1;
    const int error = posix_spawnp(&process, command[0].c_str(), &files, &manner, pointers_to(command).data(),
                                   pointers_to(variables).data());
    posix_spawnattr_destroy(&manner);
    posix_spawn_file_actions_destroy(&files);
    return error == 0 ? process : -1;
}

int wait_for(pid_t process) {
    int status = -1;
    while (waitpid(process, &status, 0) < 0 && errno == EINTR) continue;
    return status;
}

} // namespace

Subcommand::Subcommand(const std::vector<std::string>& arguments) {
    std::vector<std::string> command{fs::read_symlink("/proc/self/exe").string()};
    command.insert(command.end(), arguments.begin(), arguments.end());
    std::vector<std::string> variables = environment(progress_variable);
    variables.emplace_back(progress_variable).append("=1");
    if (std::array<int, 2> ends{}; pipe2(ends.data(), O_CLOEXEC) == 0) {
        process_ = spawn(std::move(command), std::move(variables), ends[1], 0);
        output_ = ends[0];
        close(ends[1]);
    }
    if (process_ >= 0) return;
    close(output_);
    throw Failure(
        "tabook could not start itself again\nif it has just been updated, close the editor and open it anew");
}

Subcommand::~Subcommand() {
    stop();
    succeeded();
    close(output_);
}

std::string Subcommand::read() const { return read_some(output_); }

void Subcommand::stop() const {
    if (process_ >= 0) kill(process_, SIGTERM);
}

bool Subcommand::succeeded() { return process_ >= 0 && wait_for(std::exchange(process_, -1)) == 0; }

bool open_in_browser(const std::string& address) {
    const char* chosen = std::getenv("BROWSER");
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    // In a session of its own, so that Ctrl+C leaves it open; and without an archive's fonts.
    const pid_t process =
        spawn({chosen != nullptr && *chosen != '\0' ? chosen : "xdg-open", address},
              environment(cat("FONTCONFIG_FILE=", data_folders()[0].string())), nowhere, POSIX_SPAWN_SETSID);
    close(nowhere);
    if (process >= 0) std::thread(wait_for, process).detach();
    return process >= 0;
}

} // namespace tabook
