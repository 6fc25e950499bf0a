// The files of this folder's subfolders, which the build puts into the program.
#pragma once

#include <map>
#include <optional>
#include <string_view>

namespace tabook {

/// By their paths, such as "site/style.css".
const std::map<std::string_view, std::string_view>& embedded_files();

inline std::optional<std::string_view> embedded_file(std::string_view name) {
    const auto found = embedded_files().find(name);
    return found == embedded_files().end() ? std::nullopt : std::optional(found->second);
}

} // namespace tabook
