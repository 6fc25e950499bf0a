#include "importers/runs.hpp"

#include "filter/base/text.hpp"

#include <algorithm>
#include <bit>
#include <span>

namespace tabook {
namespace {

/// The emphasis that goes on longest stands outermost.
Nodes nest(std::span<Run> runs) {
    Nodes nodes;
    while (!runs.empty()) {
        const auto length = [&](auto holds) {
            return static_cast<std::size_t>(std::ranges::find_if_not(runs, holds) - runs.begin());
        };
        std::size_t longest = 1;
        if (const std::string link = runs[0].link; !link.empty()) {
            longest = length([&](const Run& run) { return run.link == link; });
            for (Run& run : runs.first(longest)) run.link.clear();
            nodes.push_back({Link{link}, nest(runs.first(longest))});
        } else if (runs[0].emphasis == 0) {
            push(nodes, std::move(runs[0].node));
        } else {
            Emphasis outer = 0;
            for (Emphasis bit = 1; bit <= runs[0].emphasis; bit *= 2)
                if (const std::size_t size = length([&](const Run& run) { return (run.emphasis & bit) != 0; });
                    size >= longest)
                    std::tie(outer, longest) = std::pair(bit, size);
            for (Run& run : runs.first(longest)) run.emphasis &= ~outer;
            nodes.push_back({Styled{static_cast<Style>(std::countr_zero(outer))}, nest(runs.first(longest))});
        }
        runs = runs.subspan(longest);
    }
    return nodes;
}

} // namespace

Nodes inlines_of(Runs runs) {
    bool after_space = true;
    for (Run& run : runs) {
        auto* text = run.node.as<Text>();
        if (text == nullptr && !run.node.is<Anchor>()) after_space = run.node.is<LineBreak>();
        if (text == nullptr) continue;
        for (const char c : std::exchange(text->text, {})) {
            if (!after_space || !is_space(c)) text->text += is_space(c) ? ' ' : c;
            after_space = is_space(c);
        }
    }
    std::erase_if(runs, [](const Run& run) {
        return run.node.is<Text>() && run.node.as<Text>()->text.empty() && run.link.empty();
    });
    while (!runs.empty() && runs.back().link.empty() &&
           (is_blank(runs.back().node) || runs.back().node.is<LineBreak>()))
        runs.pop_back();
    if (auto* text = runs.empty() ? nullptr : runs.back().node.as<Text>(); text != nullptr && text->text.ends_with(' '))
        text->text.pop_back();
    return nest(runs);
}

} // namespace tabook
