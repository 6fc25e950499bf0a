#include "cli/platform/system.hpp"

#include "filter/base/text.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>

namespace tabook {

namespace {

volatile std::sig_atomic_t interrupted = 0; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

fs::path own_data_folder() { return fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "share/tabook"; }

/// Returns 0, or the error's number.
int write_all(int file, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(file, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return errno;
        if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    return 0;
}

} // namespace

void prepare_process() {
    for (const int signal : {SIGXFSZ, SIGPIPE}) static_cast<void>(std::signal(signal, SIG_IGN));
    // An archive's fonts come before the system's, so that its pages are the same on every machine.
    if (std::error_code none; fs::exists(own_data_folder() / "fonts.conf", none))
        setenv("FONTCONFIG_FILE", (own_data_folder() / "fonts.conf").c_str(), 0);
}

void catch_interrupt() {
    struct sigaction action {};
    action.sa_handler = [](int) { interrupted = 1; };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    sigaction(SIGINT, &action, nullptr);
}

bool was_interrupted() { return interrupted != 0; }

std::vector<fs::path> data_folders() { return {own_data_folder(), "/usr/share", "/usr/local/share"}; }

bool is_standard_output(const fs::path& path) { return path == "-" || path == "/dev/stdout"; }

bool is_terminal(std::FILE* stream) {
    const char* kind = std::getenv("TERM");
    return isatty(fileno(stream)) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

void write_new_file(const fs::path& path, std::string_view bytes, bool durable) {
    const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    int error = file < 0 ? errno : write_all(file, bytes);
    if (error == 0 && durable && fsync(file) != 0) error = errno;
    if (file >= 0 && close(file) != 0 && error == 0) error = errno;
    if (error != 0) throw fs::filesystem_error("write", path, std::error_code(error, std::generic_category()));
}

void write_stream(std::FILE* stream, std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size() && std::fflush(stream) == 0) return;
    // A reader that has seen enough, such as `head`, is no failure.
    if (errno != EPIPE && stream != stderr)
        throw Failure(cat("cannot write the output: ", std::generic_category().message(errno)));
}

std::string read_some(int file) {
    std::string bytes(std::size_t{1} << 16U, '\0');
    ssize_t size = 0;
    while ((size = read(file, bytes.data(), bytes.size())) < 0 && errno == EINTR) continue;
    bytes.resize(size < 0 ? 0 : static_cast<std::size_t>(size));
    return bytes;
}

std::string read_input() { return read_some(STDIN_FILENO); }

bool input_waits(int milliseconds) {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    return poll(&input, 1, milliseconds) > 0;
}

void allow_rebinding(int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
}

// Where a file system has no locks, building without one is better than not building.
FolderClaim::FolderClaim(const fs::path& folder)
    : descriptor_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
    while (descriptor_ >= 0 && flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) continue;
}

FolderClaim::~FolderClaim() {
    if (descriptor_ >= 0) close(descriptor_);
}

} // namespace tabook
