// The files that typed numbers open. Each is named as an answer's is, so no page says that it has one.
#pragma once

#include "formats/compose/job.hpp"
#include "formats/site/file_names.hpp"

namespace tabook {

struct SecretDoor {
    std::size_t target;
    std::string file{};
    std::string key{}; // that opens the file, in a sealed site
};

std::vector<SecretDoor> secret_doors(const Job& job, const FileNames& names);

} // namespace tabook
