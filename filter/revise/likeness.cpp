#include "filter/revise/likeness.hpp"

#include "filter/base/text.hpp"

#include <algorithm>

namespace tabook {
namespace {

/// Things by what saves know them by, with their indexes.
using Known = std::map<std::string, std::size_t>;

std::vector<std::size_t> only_in(const Known& some, const Known& others) {
    std::vector<std::size_t> indexes;
    for (const auto& [name, index] : some)
        if (!others.contains(name)) indexes.push_back(index);
    std::ranges::sort(indexes);
    return indexes;
}

/// Pairs the most alike first. `likeness` is 1 for twins, and below a half for things that are not alike.
std::vector<Gone> paired(const std::vector<std::size_t>& gone, const std::vector<std::size_t>& come,
                         const std::function<double(std::size_t, std::size_t)>& likeness) {
    constexpr std::size_t most_pairs = 1'000'000; // more would mean another book
    struct Pair {
        double likeness;
        std::size_t gone; // counts among the gone
        std::size_t come;
    };
    std::vector<Pair> pairs;
    std::vector<Gone> all;
    for (const std::size_t old : gone) {
        for (std::size_t i = 0; i < come.size() && gone.size() * come.size() <= most_pairs; ++i)
            if (const double degree = likeness(old, come[i]); degree >= 0.5)
                pairs.push_back({degree, all.size(), come[i]});
        all.push_back({old});
    }
    std::ranges::stable_sort(pairs, std::greater{}, &Pair::likeness);
    std::set<std::size_t> taken;
    for (const Pair& pair : pairs) {
        if (all[pair.gone].like || taken.contains(pair.come)) continue;
        taken.insert(pair.come);
        const auto is_rival = [&](const Pair& other) {
            return other.likeness == 1 && (other.gone == pair.gone || other.come == pair.come);
        };
        all[pair.gone].like = pair.come;
        all[pair.gone].sure = pair.likeness == 1 && std::ranges::count_if(pairs, is_rival) == 1;
    }
    return all;
}

Known sections_of(const Book& book) {
    Known known;
    for (std::size_t i = 0; i < book.sections.size(); ++i) known.emplace(book.sections[i].first_name(), i);
    return known;
}

std::map<std::size_t, std::set<std::string>> words_in(const Book& book, const std::vector<std::size_t>& sections) {
    std::map<std::size_t, std::set<std::string>> words;
    for (const std::size_t section : sections) {
        std::set<std::string>& own = words[section];
        walk(book.sections[section].body, [&](const Node& node) {
            if (!node.is<Text>()) return;
            for (const std::string_view word : split_words(node.as<Text>()->text)) own.emplace(word);
        });
    }
    return words;
}

Known entries_of(const Book& book) {
    Known known;
    for (int i = 0; book.game && i < rules::count(book.game->entries); ++i)
        if (const rules::Variable& variable = book.game->variable(i);
            variable.is_mark() || variable.kind == rules::Variable::Kind::score)
            known.emplace(cat(rules::traits_of(variable.kind).word, ' ', variable.first_key()), i);
    return known;
}

} // namespace

std::vector<Gone> gone_sections(const Book& old, const Book& book) {
    const std::vector<std::size_t> gone = only_in(sections_of(old), sections_of(book));
    const std::vector<std::size_t> come = only_in(sections_of(book), sections_of(old));
    const auto old_words = words_in(old, gone);
    const auto new_words = words_in(book, come);
    return paired(gone, come, [&](std::size_t before, std::size_t now) {
        const std::set<std::string>& words = new_words.at(now);
        const auto shared =
            std::ranges::count_if(old_words.at(before), [&](const std::string& word) { return words.contains(word); });
        return static_cast<double>(shared) /
               static_cast<double>(std::max({old_words.at(before).size(), words.size(), std::size_t{1}}));
    });
}

std::vector<Gone> gone_entries(const Book& old, const Book& book) {
    const std::vector<std::size_t> gone = only_in(entries_of(old), entries_of(book));
    const std::vector<std::size_t> come = only_in(entries_of(book), entries_of(old));
    const auto kind_of = [](const Book& any, std::size_t index) { return any.game->program.variables[index].kind; };
    return paired(gone, come, [&](std::size_t before, std::size_t now) {
        const rules::Variable::Kind kind = kind_of(old, before);
        if (kind != kind_of(book, now)) return 0.0;
        if (old.game->entries[before].name == book.game->entries[now].name) return 1.0;
        const bool only_ones =
            std::ranges::count(gone, kind, [&](std::size_t each) { return kind_of(old, each); }) == 1 &&
            std::ranges::count(come, kind, [&](std::size_t each) { return kind_of(book, each); }) == 1;
        return only_ones ? 0.5 : 0.0;
    });
}

} // namespace tabook
