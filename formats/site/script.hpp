// The site's one script. Its modules are joined into a classic script, as browsers load no modules from file://.
#pragma once

#include "formats/compose/job.hpp"

namespace tabook {

/// What only some books need.
struct ScriptParts {
    std::string game{}; // as JSON, for the module game/data.js
    bool secret_ways = false;
    bool comments = false; // a draft's
};

/// `book` is what the module book.js holds in this site.
std::string site_script(const Job& job, const Values& book, const ScriptParts& parts);

/// Values as JSON that is safe inside a script element.
std::string to_json(const Values& values);

} // namespace tabook
