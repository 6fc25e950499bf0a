#include "filter/resolve/near_miss.hpp"

#include "filter/base/text.hpp"
#include "filter/model/heading_names.hpp"

namespace tabook::draft {

void check_near_misses(const Node& block, const LinkTargets& targets, Diagnostics& diagnostics) {
    const auto warn = [&](Place place, std::string message, std::string hint, std::optional<Fix> fix = {}) {
        diagnostics.add(Problem::near_miss, place.part(0, 1), std::move(message), std::move(hint)).fix = std::move(fix);
    };
    const auto is_section = [&](std::string_view name) {
        return targets.find(name) != nullptr && targets.find(name)->is_section();
    };
    if (const auto* code = block.as<CodeBlock>(); code != nullptr && code->info.empty()) {
        const std::size_t link = code->text.find("](#");
        if (link != npos && is_section(code->text.substr(link + 3, code->text.find(')', link) - link - 3)))
            warn(block.place, "this is set as code, so its link is no link",
                 "a paragraph must not be indented by four spaces or a tab");
    }
    const auto* first = block.is<Paragraph>() && !block.children.empty() ? block.children[0].as<Text>() : nullptr;
    if (first == nullptr) return;
    const std::string_view opening = std::string_view(first->text).substr(0, first->text.find('\n'));
    if (const std::string_view name = opening.substr(std::min(opening.find_first_not_of('#'), opening.size()));
        name != opening && is_bare_name(name))
        warn(block.place, "this line is text, not a heading", cat("put a space after the #, as in # ", name),
             Fix{"put a space after the #",
                 {{block.place.part(opening.size() - name.size(), 0), " "}},
                 first->part(0, 1).place().length == 1});
    const std::string text = replace_all(first->text, "→", "->");
    for (const std::string_view line : split(text, '\n'))
        if (contains(line, "->") && is_section(trim(line.substr(line.rfind("->") + 2))))
            return warn(block.place, "this looks like a riddle, but would be printed with its answers",
                        "put it between a line ```riddle and a line ```; those marks are backticks");
}

} // namespace tabook::draft
