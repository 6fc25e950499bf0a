#include "importers/typed/reading/losses.hpp"

#include "filter/base/text.hpp"

namespace tabook {

void Losses::say_once(Problem problem, const std::string& what, const std::string& hint) {
    if (said_.insert(what).second) diagnostics_.add(problem, {}, cat(file_, " has ", what), hint);
}

Node Losses::leave_out(const std::string& what, std::string_view words) {
    const std::string all = trim(words).empty() ? what : cat(what, ": “", single_spaced(words), "”");
    say_once(Problem::import_loss, all, "it is left out, and a comment marks its place");
    return comment_node("left out: " + all);
}

Node Losses::hide(std::string_view words) {
    if (trim(words).empty()) return text_node("");
    say_once(Problem::import_secret, "hidden text, which is kept in comments that begin with “hidden:”",
             "no reader sees a comment; take off its marks to publish it");
    return comment_node("hidden: " + single_spaced(words));
}

void Losses::unknown(std::string_view element) {
    doubt(cat("an element that tabook does not know, <", element, '>'), "its words are kept as plain text");
}

void Losses::doubt(const std::string& what, const std::string& hint) { say_once(Problem::import_doubt, what, hint); }

std::string single_spaced(std::string_view text) {
    std::string line;
    for (const std::string_view word : split_words(text)) append(line, line.empty() ? "" : " ", word);
    return line;
}

} // namespace tabook
