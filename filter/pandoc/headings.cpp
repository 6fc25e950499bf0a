#include "filter/pandoc/headings.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/model/heading_names.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace tabook::draft {
namespace {

/// Whether an id is what Pandoc would make of a title, by its own rule or GitHub's, perhaps with a count after it.
bool is_automatic(std::string_view id, const std::string& title) {
    const auto letters = [](std::string_view text, bool from_first_letter) {
        std::u32string kept = letters_of(text);
        if (from_first_letter) kept.erase(kept.begin(), std::ranges::find_if(kept, is_letter));
        return kept.empty() ? U"section" : kept;
    };
    const std::string_view uncounted = id.substr(0, is_pin(id.substr(id.rfind('-') + 1)) ? id.rfind('-') : npos);
    const bool same_gaps = contains(uncounted, "-") == (contains(trim(title), " ") || contains(title, "-")) ||
                           !is_alpha(title.empty() ? ' ' : title[0]);
    for (const std::string_view each : {id, uncounted})
        if ((same_gaps || each == id) && id == lower_case(id) &&
            (letters(each, false) == letters(title, true) || letters(each, false) == letters(title, false)))
            return !contains(each, "_") || contains(title, "_");
    return false;
}

/// A heading at the top of the document, and what the text under it links to.
struct Candidate {
    Node* node;
    bool certain = false; // it is a section whoever wrote its id
    std::set<std::string> exits{};

    [[nodiscard]] Heading& heading() const { return *node->as<Heading>(); }
};

void add_exits(const Nodes& nodes, std::set<std::string>& exits) {
    walk(nodes, [&](const Node& node) {
        if (const auto* link = node.as<Link>()) exits.insert(percent_decode(link->url.substr(1)));
        const std::string text = node.is<Brackets>()    ? name_in(node.children)
                                 : node.is<CodeBlock>() ? replace_all(node.as<CodeBlock>()->text, "→", "->")
                                                        : "";
        for (const std::string_view line : split(text, '\n'))
            if (contains(line, "->") || node.is<Brackets>())
                exits.emplace(trim(line.substr(contains(line, "->") ? line.rfind("->") + 2 : 0)));
    });
}

/// `# Kitchen {#kitchen}` looks just like `# Kitchen`. It is taken for a section if it plays like one.
std::set<const Node*> find_sections(Nodes& blocks, std::string_view start) {
    std::vector<Candidate> candidates;
    int level = deepest_heading + 1;
    for (Node& block : blocks) {
        const auto* heading = block.as<Heading>();
        if (heading == nullptr) continue;
        const Attributes& attributes = heading->attributes;
        const std::string title = name_in(block.children);
        const bool certain =
            is_bare_name(title) || is_pin(title) || attributes.has_class("ending") || attributes.has_class("section") ||
            find_value(attributes.pairs, "number") != nullptr || find_value(attributes.pairs, "apart") != nullptr ||
            (!attributes.id.empty() && (attributes.id == start || !is_automatic(attributes.id, title)));
        candidates.push_back({&block, certain && !attributes.has_class("unnumbered")});
        if (candidates.back().certain) level = std::min(level, heading->level);
    }
    std::erase_if(candidates, [&](const Candidate& each) { return each.heading().level > level; });
    std::set<std::string> ids;
    std::set<std::string> linked;
    for (const Candidate& each : candidates) ids.insert(each.heading().attributes.id);
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        const Node* end = i + 1 < candidates.size() ? candidates[i + 1].node : blocks.data() + blocks.size();
        for (const Node* block = candidates[i].node + 1; block != end; ++block)
            add_exits(block->is<CodeBlock>() ? Nodes{*block} : block->children, candidates[i].exits);
        std::erase_if(candidates[i].exits, [&](const std::string& exit) { return !ids.contains(exit); });
        linked.insert(candidates[i].exits.begin(), candidates[i].exits.end());
    }

    std::set<const Node*> sections;
    const auto last = std::ranges::find(candidates.rbegin(), candidates.rend(), true, &Candidate::certain).base();
    for (auto each = candidates.begin(); each != candidates.end() && level <= deepest_heading; ++each) {
        const bool is_linked = linked.contains(each->heading().attributes.id);
        const bool among_sections = !sections.empty() && each < last;
        const bool plays = each->heading().level == level && (is_linked ? !each->exits.empty() || among_sections
                                                                        : sections.empty() && each->exits.size() > 1);
        if (each->certain || plays) sections.insert(each->node);
    }
    return sections;
}

} // namespace

void settle_heading_ids(Nodes& blocks, std::string_view start) {
    const std::set<const Node*> sections = find_sections(blocks, start);
    std::map<std::string, std::string> names; // of each id
    walk(blocks, [&](Node& node) {
        auto* heading = node.as<Heading>();
        if (heading == nullptr || heading->attributes.id.empty()) return;
        Attributes& attributes = heading->attributes;
        const std::string title = name_in(node.children);
        const bool automatic = is_automatic(attributes.id, title);
        const bool bare = automatic && (is_bare_name(title) || is_pin(title));
        if (sections.contains(&node)) {
            names.emplace(attributes.id, bare ? title : attributes.id);
            if (bare) attributes.id.clear();
            return;
        }
        attributes.pairs.emplace_back(pandoc_id_key, attributes.id);
        if (automatic) names.emplace(std::exchange(attributes.id, {}), sections.empty() ? github_anchor(title) : title);
    });
    walk(blocks, [&](Node& node) {
        auto* link = node.as<Link>();
        const auto name = link != nullptr ? names.find(percent_decode(link->url.substr(1))) : names.end();
        if (name != names.end()) link->url = '#' + replace_all(name->second, "%", "%25");
    });
}

} // namespace tabook::draft
