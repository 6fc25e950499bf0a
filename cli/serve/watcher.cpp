#include "cli/serve/watcher.hpp"

#include "filter/base/text.hpp"

#include <thread>

namespace tabook {

std::string stamp_of(const fs::path& path) {
    std::error_code gone;
    return cat(fs::last_write_time(path, gone).time_since_epoch().count(), ' ', fs::file_size(path, gone));
}

void Watcher::watch(const std::set<fs::path>& paths, fs::file_time_type since) {
    using namespace std::chrono_literals;
    // A file's time comes from a coarser clock. One in the future was not set by saving.
    const auto is_fresh = [&, now = fs::file_time_type::clock::now()](const fs::path& path) {
        std::error_code gone;
        const auto changed = fs::last_write_time(path, gone);
        return changed > since - 20ms && changed <= now;
    };
    std::erase_if(stamps_, [&](const auto& stamp) { return !paths.contains(stamp.first); });
    for (const fs::path& path : paths)
        if (!stamps_.contains(path)) stamps_[path] = is_fresh(path) ? "" : stamp_of(path);
}

void Watcher::wait() {
    using namespace std::chrono_literals;
    // An editor may save in several steps, so wait for one look at which nothing has changed.
    for (bool changing = false;;) {
        const auto start = std::chrono::steady_clock::now();
        bool changed = false;
        for (auto& [path, stamp] : stamps_)
            if (std::string now = stamp_of(path); now != stamp) {
                stamp = std::move(now);
                changed = true;
            }
        if (changing && !changed) return;
        changing = changed;
        std::this_thread::sleep_for((changed ? 5ms : 15ms) + 10 * (std::chrono::steady_clock::now() - start));
    }
}

} // namespace tabook
