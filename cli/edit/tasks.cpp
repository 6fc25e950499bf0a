#include "cli/edit/tasks.hpp"

#include "filter/base/source.hpp"
#include "filter/base/text.hpp"

namespace tabook {

Tasks::Result Tasks::run(const std::vector<std::string>& arguments) {
    const std::unique_lock alone(busy_, std::try_to_lock);
    if (!alone) throw Failure("tabook is still at work for another tab\nwait until that is done");
    Subcommand command(arguments);
    std::unique_lock lock(mutex_);
    running_ = &command;
    printed_.clear();
    was_stopped_ = false;
    for (bool goes_on = true; goes_on;) {
        lock.unlock();
        const std::string more = command.read();
        lock.lock();
        printed_ += more;
        goes_on = !more.empty();
    }
    running_ = nullptr;
    // As on a terminal, a line of progress is written over.
    std::vector<std::string> lines;
    for (const std::string_view line : split(printed_, '\n')) lines.emplace_back(line.substr(line.rfind('\r') + 1));
    const bool succeeded = command.succeeded();
    return {succeeded, was_stopped_ && !succeeded, std::string(trim(join(lines, "\n")))};
}

std::string Tasks::progress() {
    const std::lock_guard lock(mutex_);
    return running_ != nullptr && printed_.ends_with('%') ? printed_.substr(printed_.rfind('\r') + 1) : "";
}

void Tasks::stop() {
    const std::lock_guard lock(mutex_);
    was_stopped_ = running_ != nullptr;
    if (was_stopped_) running_->stop();
}

} // namespace tabook
