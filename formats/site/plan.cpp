#include "formats/site/plan.hpp"

#include "filter/checks/reach.hpp"
#include "filter/checks/story.hpp"
#include "filter/model/graph.hpp"

namespace tabook {

SitePlan::SitePlan(const Job& job, const FileNames& names)
    : book_(job.book), names_(names), worded_(job, Edition::site) {
    std::vector<Chapter> chapters = compose(job, Edition::site);
    find_guarded_parts(chapters);
    for (Chapter& chapter : chapters) {
        if (chapter.self.kind == Target::Kind::matter && apart_.contains(chapter.self.index))
            pages[page_of(chapter.self)].chapters.push_back(chapter);
        const std::string name = home_of(chapter.self);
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

/// A link to the matter that opens a part must not lead past the riddle that guards the part.
void SitePlan::find_guarded_parts(const std::vector<Chapter>& chapters) {
    const auto opens_part = [&](const Matter& matter) { return !book_.is_front(matter) && !book_.is_back(matter); };
    if (std::ranges::none_of(book_.matter, opens_part)) return;
    std::set<std::size_t> linked;
    for (const Chapter& chapter : chapters)
        for (const Target& target : targets_in(chapter))
            if (target.kind == Target::Kind::matter && opens_part(book_.matter[target.index]))
                linked.insert(target.index);
    if (linked.empty()) return;
    Graph by_links(book_.sections.size());
    for (std::size_t from = 0; from < by_links.size(); ++from)
        for (const Choice& choice : book_.sections[from].choices)
            if (choice.way != Choice::Way::riddle && choice.way != Choice::Way::secret &&
                choice.editions.has(Edition::site))
                by_links[from].push_back(choice.target);
    std::vector<bool> open(by_links.size());
    explore(by_links, starts_of(book_), open);
    const std::vector<bool> reachable = reachable_sections(book_, Edition::site);
    for (const std::size_t matter : linked)
        if (const std::size_t section = book_.matter[matter].before; reachable[section] && !open[section])
            apart_.insert(matter);
}

std::vector<Target> SitePlan::targets_in(const Chapter& chapter) const {
    std::vector<const Nodes*> texts{&chapter.title, &chapter.body};
    std::deque<Nodes> hints;
    if (const Riddle* riddle =
            chapter.is_section() ? riddle_in(book_.sections[chapter.self.index], Edition::site) : nullptr)
        for (const Remark& hint : riddle->hints) texts.push_back(&hints.emplace_back(worded_(hint.inlines)));
    std::vector<Target> targets;
    if (chapter.is_section())
        for (const Section& section = book_.sections[chapter.self.index]; const Choice& choice : section.choices)
            if (choice.way == Choice::Way::rule && is_own_way(section, choice))
                targets.push_back({Target::Kind::section, choice.target});
    for (const Nodes* nodes : texts)
        walk(*nodes, [&](const Node& node) {
            const auto* link = node.as<Link>();
            if (link != nullptr &&
                (link->target.kind == Target::Kind::section || link->target.kind == Target::Kind::matter))
                targets.push_back(link->target);
        });
    return targets;
}

std::string SitePlan::page_of(const Target& target) const {
    return target.kind == Target::Kind::matter && apart_.contains(target.index)
               ? names_.matter(book_.matter[target.index])
               : home_of(target);
}

std::string SitePlan::home_of(const Target& target) const {
    if (target.kind == Target::Kind::section) return names_.section(target.index);
    const Matter& matter = book_.matter[target.index];
    return book_.is_front(matter)  ? book_.settings.entry_page
           : book_.is_back(matter) ? names_.matter(matter)
                                   : names_.section(matter.before);
}

std::vector<bool> SitePlan::open_sections() const {
    std::vector<bool> open(book_.sections.size());
    for (std::size_t i = 0; i < open.size(); ++i) open[i] = !is_sealed({Target::Kind::section, i});
    return open;
}

/// Seals every page that a reader cannot come to from the entry page without an answer or a secret way.
void SitePlan::seal_what_riddles_guard() {
    std::vector<Target> waiting;
    for (const std::size_t start : starts_of(book_)) waiting.push_back({Target::Kind::section, start});
    const auto follow = [&](const std::vector<Chapter>& chapters) {
        for (const Chapter& chapter : chapters)
            for (const Target& target : targets_in(chapter)) waiting.push_back(target);
    };
    const auto follow_sheet = [&] {
        const std::vector<bool> open = open_sections();
        for (const Reach reach(book_, open, Edition::site); const std::size_t section : reach.targets())
            if (!open[section]) waiting.push_back({Target::Kind::section, section});
    };
    for (auto& [name, page] : pages) page.sealed = true;
    follow(front);
    for (bool ended = false; !waiting.empty(); follow_sheet())
        while (!waiting.empty()) {
            const auto found = pages.find(page_of(waiting.back()));
            waiting.pop_back();
            if (found == pages.end() || !found->second.sealed) continue;
            found->second.sealed = false;
            follow(found->second.chapters);
            if (!found->second.ending || ended) continue;
            ended = true;
            for (const Listed& each : back_matter) waiting.push_back(each.target);
        }
}

bool SitePlan::is_sealed(const Target& target) const {
    const auto found = pages.find(page_of(target));
    return found != pages.end() && found->second.sealed;
}

} // namespace tabook
