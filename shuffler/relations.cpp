#include "shuffler/relations.hpp"

#include <algorithm>

namespace tabook {
namespace {

using List = std::vector<std::size_t>;

void tidy(List& list, std::size_t self) {
    std::erase(list, self);
    std::ranges::sort(list);
    list.erase(std::unique(list.begin(), list.end()), list.end());
}

std::optional<std::size_t> in_both(const List& a, const List& b) {
    if (a.size() > b.size()) return in_both(b, a);
    const auto found = std::ranges::find_if(a, [&](std::size_t each) { return std::ranges::binary_search(b, each); });
    return found == a.end() ? std::nullopt : std::optional(*found);
}

} // namespace

Relations::Relations(Lists links, const Lists& apart)
    : out_(std::move(links)), in_(size()), apart_(apart), joined_(out_) {
    for (std::size_t from = 0; from < size(); ++from) {
        for (const std::size_t to : out_[from]) {
            in_[to].push_back(from);
            joined_[to].push_back(from);
        }
        for (const std::size_t other : apart[from]) apart_[other].push_back(from);
    }
    for (Lists* lists : {&out_, &in_, &apart_, &joined_})
        for (std::size_t section = 0; section < size(); ++section) tidy((*lists)[section], section);
}

std::optional<Relation> Relations::between(std::size_t a, std::size_t b) const {
    using enum Relation::Kind;
    if (std::ranges::binary_search(out_[a], b)) return Relation{outcome, a, b};
    if (std::ranges::binary_search(out_[b], a)) return Relation{outcome, b, a};
    if (const auto parent = in_both(in_[a], in_[b])) return Relation{sibling, a, b, *parent};
    if (const auto middle = in_both(out_[a], in_[b])) return Relation{two_step, a, b, *middle};
    if (const auto middle = in_both(out_[b], in_[a])) return Relation{two_step, b, a, *middle};
    if (std::ranges::binary_search(apart_[a], b)) return Relation{apart, a, b};
    return std::nullopt;
}

std::vector<std::size_t> Relations::neighbours(std::size_t section) const {
    constexpr std::size_t most_links = 64;
    List all;
    const auto add = [&](const List& more) {
        if (more.size() <= most_links) all.insert(all.end(), more.begin(), more.end());
    };
    for (const Lists* lists : {&out_, &in_, &apart_}) add((*lists)[section]);
    if (joined_[section].size() <= most_links) {
        for (const std::size_t next : out_[section]) add(out_[next]);
        for (const std::size_t previous : in_[section]) {
            add(out_[previous]);
            add(in_[previous]);
        }
    }
    tidy(all, section);
    return all;
}

} // namespace tabook
