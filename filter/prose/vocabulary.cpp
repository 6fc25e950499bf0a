#include "filter/prose/vocabulary.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/prose/languages.hpp"

namespace tabook::prose {
namespace {

/// In the order of `Role`.
constexpr std::string_view listed_roles =
    "filler article you also either no when otherwise wish may hedge gain lose find pay worth points initial that_many "
    "have "
    "roll result die compare test success failure win alive less more equal through between odd even round after flee "
    "together singly death victory note back begin with sheet codeword luck meal money pause";

bool fits(std::string_view word, std::string_view pattern) {
    return pattern.ends_with('*') ? word.starts_with(pattern.substr(0, pattern.size() - 1)) : word == pattern;
}

/// Capitals are often typed without their accents.
std::string unaccented(std::string_view name) {
    std::u32string letters = code_points(nfd(name));
    std::erase_if(letters, is_mark);
    return utf8(letters);
}

std::string stem_of(std::string_view word) {
    const std::u32string letters = code_points(word);
    if (letters.size() < 4) return std::string(word);
    return utf8(letters.substr(0, letters.size() - (letters.size() > 5 ? 2 : letters.size() > 4 ? 1 : 0))) + '*';
}

/// "12", or dice such as "2d6" and "1W6".
Meaning figure(std::string_view word) {
    constexpr long long largest = 1'000'000;
    Meaning meaning;
    if (const auto number = parse_integer(word); number && *number <= largest) {
        meaning.add(Role::number).value = static_cast<int>(*number);
        return meaning;
    }
    const std::size_t letter = word.find_first_not_of("0123456789");
    const std::size_t last = word.find_last_not_of("0123456789") + 1;
    if (letter == npos || !among(word.substr(letter, last - letter), "d w k t к")) return meaning;
    const auto count = letter == 0 ? 1 : parse_integer(word.substr(0, letter));
    const auto sides = parse_integer(word.substr(last));
    if (!count || !sides || *count < 1 || *count > rules::most_dice || *sides < 2 || *sides > 100) return meaning;
    meaning.add(Role::dice).value = static_cast<int>(*count);
    meaning.sides = static_cast<int>(*sides);
    return meaning;
}

void merge(Meaning& into, const Meaning& other) {
    into.roles |= other.roles;
    into.value = std::max(into.value, other.value);
    if (into.variable == rules::none) into.variable = other.variable;
    if (into.foe_variable == rules::none) into.foe_variable = other.foe_variable;
}

} // namespace

std::string folded(std::string_view word) {
    const std::string capitals = replace_all(word, "l", "I");
    const bool is_scanned = std::ranges::count_if(code_points(word), is_capital) > 2 &&
                            std::ranges::all_of(code_points(capitals), is_capital);
    return lower_case(is_scanned ? capitals : word);
}

std::vector<std::string_view> words_of(std::string_view text) {
    std::vector<std::string_view> words;
    std::size_t start = npos;
    for (std::size_t at = 0, next = 0; at <= text.size(); at = std::max(next, at + 1)) {
        const char32_t c = at < text.size() ? next_code_point(text, next) : U' ';
        const bool within = is_word_character(c);
        if (!within && start != npos) words.push_back(text.substr(start, at - start));
        start = within ? std::min(start, at) : npos;
    }
    return words;
}

Vocabulary::Vocabulary(const Book& book) {
    const Language language = language_for(book.settings.lang);
    for (const std::string_view line : split(language.lists, ';'))
        if (!trim(line).empty()) add_list(trim(line));
    if (book.game) add_names(*book.game, language.inflects);
}

void Vocabulary::add_list(std::string_view line) {
    const std::vector<std::string_view> names = split_words(listed_roles);
    const std::size_t colon = line.find(':');
    Meaning meaning;
    for (const std::string_view name : split_words(line.substr(0, colon)))
        meaning.add(name == "number" ? Role::number
                                     : static_cast<Role>(std::ranges::find(names, name) - names.begin()));
    for (const std::string_view forms : split_words(line.substr(colon + 1))) {
        if (meaning.is(Role::number)) ++meaning.value;
        for (const std::string_view phrase : split(forms, '/')) {
            const auto words = split(phrase, '_');
            add({words.begin(), words.end()}, meaning);
        }
    }
}

void Vocabulary::add_names(const Game& game, bool inflects) {
    using Kind = rules::Variable::Kind;
    for (int index = 0; index < rules::count(game.entries); ++index) {
        const rules::Variable& variable = game.variable(index);
        Meaning meaning;
        if (variable.kind == Kind::foe)
            meaning.add(Role::foe_score).foe_variable = index;
        else if (variable.kind == Kind::score)
            meaning.add(Role::score).variable = index;
        else if (variable.is_found() || variable.kind == Kind::talent)
            meaning.add(Role::thing).variable = index;
        else
            continue;
        add_name(game.entry(index).name, meaning, inflects);
        add_name(game.entry(index).plural, meaning, inflects);
        // "Gold" will do for gold pieces, and "the key" for the iron key.
        if (variable.kind != Kind::foe) add_name(variable.key, meaning, false);
    }
    for (int index = 0; index < rules::count(game.named); ++index)
        if (const NamedRule& rule = rules::item(game.named, index); rule.parameters.empty())
            add_name(rule.say, Meaning{.value = index}.add(Role::call), false);
}

void Vocabulary::add_name(std::string_view name, const Meaning& meaning, bool inflects) {
    const auto is_article = [&](const std::string& word) {
        const auto [first, last] = phrases_.equal_range(word);
        return std::any_of(first, last, [](const auto& each) { return each.second.meaning.is(Role::article); });
    };
    for (const std::string& spelt : {lower_case(name), unaccented(lower_case(name))}) {
        const auto found = words_of(spelt);
        std::vector<std::string> words(found.begin(), found.end());
        if (words.size() > 1 && meaning.is(Role::thing) && is_article(words[0])) words.erase(words.begin());
        if (inflects) std::ranges::transform(words, words.begin(), stem_of);
        if (!words.empty()) add(std::move(words), meaning);
    }
}

void Vocabulary::add(std::vector<std::string> words, const Meaning& meaning) {
    std::string key = words[0].substr(0, words[0].find('*'));
    phrases_.emplace(std::move(key), Phrase{std::move(words), meaning});
}

const Vocabulary::Spelling& Vocabulary::spelling_of(std::string_view word) {
    const auto [entry, fresh] = spellings_.try_emplace(std::string(word));
    Spelling& spelling = entry->second;
    if (!fresh) return spelling;
    constexpr std::size_t longest_stem = 60;
    spelling.lower = folded(word);
    for (std::size_t size = 1; size <= std::min(spelling.lower.size(), longest_stem); ++size)
        for (auto [each, last] = phrases_.equal_range(std::string_view(spelling.lower).substr(0, size)); each != last;
             ++each)
            if (fits(spelling.lower, each->second.words[0])) spelling.phrases.push_back(&each->second);
    return spelling;
}

std::pair<Meaning, std::size_t> Vocabulary::look_up(std::span<const std::string_view> words) {
    const Spelling& first = spelling_of(words[0]);
    std::pair<Meaning, std::size_t> best{is_digit(words[0].back()) ? figure(first.lower) : Meaning{}, 1};
    for (const Phrase* phrase : first.phrases) {
        const std::size_t size = phrase->words.size();
        std::size_t same = 1;
        while (same < std::min(size, words.size()) && fits(spelling_of(words[same]).lower, phrase->words[same])) ++same;
        if (same < size || size < best.second) continue;
        if (size > best.second) best = {{}, size};
        merge(best.first, phrase->meaning);
    }
    return best;
}

} // namespace tabook::prose
