#include "cli/commands/starters.hpp"

#include "filter/base/text.hpp"

#include <algorithm>

namespace tabook {

std::vector<std::string> rules_names() { return {"codewords", "stamina", "saving-rolls", "pack"}; }

std::string starter_for(const Options& options) {
    if (!options.has("rules")) return "starter/book.md";
    const std::string name = options.value("rules");
    if (std::ranges::count(rules_names(), name) == 0)
        throw Failure(cat("there are no rules called ", quote(name), "\nthere are ", in_words(rules_names(), "and")));
    return cat("starter/", name, ".md");
}

} // namespace tabook
