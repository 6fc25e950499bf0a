#pragma once

#include "filter/base/text.hpp"

namespace tabook {

/// Where in templates/ a theme's file has its built-in counterpart. The first script shares two modules with today's.
inline std::string stored_name(std::string_view name) {
    return among(name, "site/js/seal.js site/js/sha256.js") ? replace_all(name, "/js/", "/script/") : std::string(name);
}

} // namespace tabook
