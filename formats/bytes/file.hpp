// A file in memory.
#pragma once

#include <string>
#include <vector>

namespace tabook {

struct File {
    std::string name;
    std::string bytes;
};
using Files = std::vector<File>;

} // namespace tabook
