#include "formats/site/plan.hpp"

#include "filter/model/graph.hpp"

namespace tabook {

SitePlan::SitePlan(const Job& job, const FileNames& names) : book_(job.book), names_(names) {
    for (Chapter& chapter : compose(job, Edition::site)) {
        const std::string name = page_of(chapter.self);
        if (name == book_.settings.entry_page) {
            front.push_back(std::move(chapter));
            continue;
        }
        SitePage& page = pages[name];
        if (chapter.is_section())
            page.ending = is_ending(book_, book_.sections[chapter.self.index], Edition::site);
        else if (book_.is_back(book_.matter[chapter.self.index]))
            back_matter.push_back({chapter.self, plain_text(chapter.title)});
        page.chapters.push_back(std::move(chapter));
    }
    if (book_.settings.seal) seal_what_riddles_guard();
}

std::string SitePlan::page_of(const Target& target) const {
    if (target.kind == Target::Kind::section) return names_.section(target.index);
    const Matter& matter = book_.matter[target.index];
    return book_.is_front(matter)  ? book_.settings.entry_page
           : book_.is_back(matter) ? names_.matter(matter)
                                   : names_.section(matter.before);
}

/// Seals every page that links alone do not lead to from the entry page.
void SitePlan::seal_what_riddles_guard() {
    std::vector<Target> waiting{{Target::Kind::section, book_.start}};
    const auto follow = [&](const std::vector<Chapter>& chapters) {
        for (const Chapter& chapter : chapters)
            for (const Nodes* nodes : {&chapter.title, &chapter.body})
                walk(*nodes, [&](const Node& node) {
                    const auto* link = node.as<Link>();
                    if (link != nullptr &&
                        (link->target.kind == Target::Kind::section || link->target.kind == Target::Kind::matter))
                        waiting.push_back(link->target);
                });
    };
    for (auto& [name, page] : pages) page.sealed = true;
    follow(front);
    bool ended = false;
    while (!waiting.empty()) {
        const auto found = pages.find(page_of(waiting.back()));
        waiting.pop_back();
        if (found == pages.end() || !std::exchange(found->second.sealed, false)) continue;
        follow(found->second.chapters);
        if (found->second.ending && !std::exchange(ended, true))
            for (const Listed& each : back_matter) waiting.push_back(each.target);
    }
}

} // namespace tabook
