// Progress of slow work, shown only on a terminal and to the editor.
#pragma once

#include "cli/platform/system.hpp"
#include "filter/base/text.hpp"

#include <cstdlib>
#include <functional>

namespace tabook {

/// The editor sets it for the commands that it runs.
constexpr const char* progress_variable = "TABOOK_PROGRESS";

/// The result takes how much is done, from 0 to 1; at 1 the line is wiped.
inline std::function<void(double)> progress_line(std::string what, bool wanted) {
    if (!wanted || !(is_terminal(stderr) || std::getenv(progress_variable) != nullptr)) return [](double) {};
    return [what = std::move(what), shown = -1](double done) mutable {
        const auto percent = static_cast<int>(100 * done);
        if (percent <= shown) return;
        shown = percent;
        write_stream(stderr, percent < 100 ? cat('\r', what, ": ", percent, '%')
                                           : cat('\r', std::string(what.size() + 5, ' '), '\r'));
    };
}

} // namespace tabook
