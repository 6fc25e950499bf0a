#include "formats/compose/worder.hpp"

#include "filter/base/text.hpp"

#include <algorithm>

namespace tabook {

Worder Worder::for_author(const Job& job) {
    Worder worder(job, Edition::site);
    worder.everything_ = true;
    return worder;
}

Nodes Worder::operator()(const Nodes& nodes) const {
    Nodes out;
    out.reserve(nodes.size());
    for (const Node& node : nodes) {
        if (node.is<Unsafe>() && (everything_ || edition_ != Edition::site)) continue;
        if (!everything_ && !node.editions.has(edition_)) continue;
        Nodes children = (*this)(node.children);
        if (node.is_one_of<Paragraph, List, Table>() && children.empty() && !node.children.empty()) continue;
        if (node.is<RiddleBlock>() && riddle_)
            push_all(out, riddle_());
        else if (shows_only_children(node))
            push_all(out, std::move(children));
        else if (const auto* link = node.as<Link>())
            out.push_back({node.kind, label(*link, std::move(children)), node.place});
        else
            out.push_back({node.kind, std::move(children), node.place});
    }
    return out;
}

bool Worder::shows_only_children(const Node& node) const {
    if (const auto* link = node.as<Link>(); everything_)
        return link != nullptr && link->target.kind != Target::Kind::section &&
               link->target.kind != Target::Kind::outside;
    if (const auto* link = node.as<Link>())
        return !link->leads_in.has(edition_) || (link->target.kind == Target::Kind::asset && edition_ != Edition::site);
    const auto* div = node.as<Div>();
    return div != nullptr && node.editions != Editions{} && div->attributes.pairs.empty() &&
           std::ranges::all_of(div->attributes.classes, is_edition_class);
}

Nodes Worder::label(const Link& link, Nodes own) const {
    if (link.form == Link::Form::ordinary) return own;
    if (own.empty()) return numeral(job_, link.target.index);
    if (edition_ == Edition::site) return own;
    return job_.wording.nodes("link", {{"label", std::move(own)}, {"number", numeral(job_, link.target.index)}});
}

std::string label_of(const Job& job, std::size_t section) {
    return job.book.settings.numbers ? cat(job.numbers[section]) : job.book.sections[section].name;
}

Nodes numeral(const Job& job, std::size_t section) {
    const Settings& settings = job.book.settings;
    Nodes nodes;
    push(nodes, text_node(settings.before_number));
    nodes.push_back({Numeral{label_of(job, section)}});
    push(nodes, text_node(settings.after_number));
    return settings.strong_links ? only({Styled{Style::strong}, std::move(nodes)}) : nodes;
}

Nodes numeral_link(const Job& job, std::size_t section) {
    return only({Link{.form = Link::Form::bare, .target = {Target::Kind::section, section}}, numeral(job, section)});
}

} // namespace tabook
