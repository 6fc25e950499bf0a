// Runs tasks that share nothing on two threads.
#pragma once

#include <atomic>
#include <functional>
#include <vector>

namespace tabook::rules {

/// More would need more memory, and could not be allowed to change the result.
constexpr int crew_size = 2;

/// Takes the tasks in order. Meanwhile it calls `tick` now and then; if that throws, it sets `stopped` and waits for
/// them.
void run_all(const std::vector<std::function<void()>>& tasks, const std::function<void()>& tick,
             std::atomic<bool>& stopped);

} // namespace tabook::rules
