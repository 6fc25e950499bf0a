#include "rules/solver/crew.hpp"

#include <array>
#include <chrono>
#include <future>

namespace tabook::rules {

void run_all(const std::vector<std::function<void()>>& tasks, const std::function<void()>& tick,
             std::atomic<bool>& stopped) {
    std::atomic<std::size_t> next = 0;
    std::array<std::future<void>, crew_size> crew;
    for (std::future<void>& each : crew)
        each = std::async(std::launch::async, [&] {
            for (std::size_t task = next++; task < tasks.size() && !stopped; task = next++) tasks[task]();
        });
    try {
        for (std::future<void>& each : crew) {
            while (each.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) tick();
            each.get();
        }
        tick();
    } catch (...) {
        stopped = true;
        throw;
    }
}

} // namespace tabook::rules
