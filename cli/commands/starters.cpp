#include "cli/commands/starters.hpp"

#include "filter/base/text.hpp"

namespace tabook {

std::string starter_for(const Options& options) {
    if (!options.has("rules")) return "starter/book.md";
    const std::string name = options.value("rules");
    if (!among(name, "codewords stamina saving-rolls pack"))
        throw Failure(
            cat("there are no rules called ", quote(name), "\nthere are codewords, stamina, saving-rolls and pack"));
    return cat("starter/", name, ".md");
}

} // namespace tabook
