#include "importers/twine/dialect.hpp"

#include "filter/base/text.hpp"
#include "importers/twine/scan.hpp"

namespace tabook::twine {
namespace {

void learn_names(std::string_view code, Dialect& dialect) {
    for (std::size_t at = 0; at < code.size(); ++at) {
        const std::string_view name = name_at(code.substr(at));
        if (!name.empty()) dialect.names_in_code.emplace(name.substr(name.starts_with('_') ? 1 : 0));
        at += name.size();
    }
}

void learn_code(std::string_view text, Dialect& dialect) {
    for (const auto& [open, close] : {std::pair("<<", ">>"),
                                      {"][", "]]"},
                                      {"<<script", "<</script"},
                                      {"<script", "</script"},
                                      {"data-setter", ">"}})
        for (std::size_t at = 0; (at = text.find(open, at)) != npos;) {
            const std::size_t end = text.find(close, at + 1);
            learn_names(text.substr(at, end - at), dialect);
            at = end;
        }
}

void learn_styles(std::string_view css, Dialect& dialect) {
    for (std::string& selector : hidden_by(css)) dialect.hidden_selectors.insert(std::move(selector));
}

void learn_widgets(std::string_view text, Dialect& dialect) {
    constexpr std::string_view opening = "<<widget ";
    for (std::size_t at = 0; (at = text.find(opening, at)) != npos; ++at)
        if (const std::size_t name = text.find_first_not_of(" \"'", at + opening.size()); name != npos)
            dialect.widgets.emplace(name_at(text.substr(name), "-"));
}

} // namespace

Dialect dialect_of(const Story& story) {
    Dialect dialect{.format = story.format, .names_in_code = {"args", "contents"}};
    for (const TwinePassage& passage : story.styles) learn_styles(passage.text, dialect);
    for (const TwinePassage& passage : story.scripts) learn_names(passage.text, dialect);
    for (const auto* passages : {&story.passages, &story.openings, &story.others})
        for (const TwinePassage& passage : *passages) {
            const std::string lower = ascii_lower(passage.text);
            if (contains(lower, "<style") || contains(lower, "[css]")) learn_styles(passage.text, dialect);
            if (among("widget", passage.tags)) learn_widgets(passage.text, dialect);
            if (story.format == StoryFormat::sugarcube) learn_code(passage.text, dialect);
            for (const char* macro : {"show:", "rerun:", "more:"}) dialect.shows_hooks |= contains(lower, macro);
        }
    return dialect;
}

} // namespace tabook::twine
