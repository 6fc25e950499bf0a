#include "importers/typed/finding/hidden_numbers.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/model/turn_phrases.hpp"
#include "importers/typed/reading/flat.hpp"
#include "importers/typed/reading/losses.hpp"

#include <algorithm>
#include <span>

namespace tabook {
namespace {

/// What a text may call a section's number, which it then gives or leaves to the reader.
constexpr std::string_view section_number_nouns =
    "number paragraph section entry reference page answer total result sum nummer zahl abschnitt paragraphe numéro "
    "nombre número sección párrafo numero paragrafo parágrafo číslo odkaz numer paragraf paragrafu номер параграф "
    "avsnitt";
/// With these it has a number written down, or asks for it again.
constexpr std::string_view noting_words =
    "note noted write wrote written record recorded remember memorise memorize jot came "
    "notiere notiert notez noté anota anotado annota annotato segna";

struct SpokenNumber {
    const ManuscriptPart* in;
    std::string words; // its sentence
    int number = 0;    // 0 where the reader is to turn to one that is not given
    bool noted = false;
};

std::string bare_word(std::string_view word) { return utf8(letters_of(word)); }

/// Whether "turn to", or its like, stands a few words before this one.
bool follows_turn(std::string_view sentence, std::span<const std::string_view> before) {
    constexpr std::size_t furthest = 3;
    return std::ranges::any_of(before.last(std::min(furthest, before.size())), [&](std::string_view word) {
        return turn_before(sentence.substr(0, offset_within(sentence, word) + word.size())).has_value();
    });
}

void find_in_sentence(std::string_view sentence, const ManuscriptPart& part, std::vector<SpokenNumber>& found) {
    constexpr std::size_t longest = 400;
    if (sentence.size() > longest) return;
    const std::vector<std::string_view> words = split_words(sentence);
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string word = bare_word(words[i]);
        if (!among(word, section_number_nouns) && !among(word, "numbered stamped engraved")) continue;
        const std::string_view next = i + 1 < words.size() ? words[i + 1] : "";
        const int number = number_in_heading(bare_word(next));
        const bool turns = follows_turn(sentence, std::span(words).first(i));
        if (contains(next, {&object_mark, 1}) || turns == (number != 0)) continue;
        const bool noted =
            std::ranges::any_of(words, [](std::string_view each) { return among(bare_word(each), noting_words); });
        // A quotation mark before the first word is the last sentence's.
        const auto first = std::ranges::find_if(words, [](std::string_view each) { return !bare_word(each).empty(); });
        const std::string_view own = sentence.substr(offset_within(sentence, *first));
        found.push_back({&part, single_spaced(replace_all(own, {&object_mark, 1}, "…")), number, noted});
    }
}

std::vector<SpokenNumber> spoken_numbers(const ManuscriptParts& parts) {
    std::vector<SpokenNumber> found;
    for (const ManuscriptPart& part : parts.all)
        walk(part.body, [&](const Node& node) {
            const std::string flat = part.is_section && node.is<Paragraph>()
                                         ? replace_all(flat_text(node.children), no_break_space, " ")
                                         : "";
            for (std::size_t start = 0, end = 0; start < flat.size(); start = end + 1) {
                end = std::min(flat.find_first_of(".!?", start), flat.size());
                find_in_sentence(std::string_view(flat).substr(start, end - start), part, found);
            }
        });
    return found;
}

} // namespace

void keep_hidden_numbers(ManuscriptParts& parts, const std::set<int>& reached, Diagnostics& diagnostics) {
    constexpr std::size_t most_ways = 20; // that one heading is given
    const std::vector<SpokenNumber> spoken = spoken_numbers(parts);
    std::vector<std::string> returning; // the names of the sections that send readers back
    std::vector<std::string> returns;
    std::vector<std::string> turns;
    for (const SpokenNumber& each : spoken) {
        if (each.number != 0) continue;
        (each.noted ? returns : turns).push_back(cat(each.in->called(), ", “", each.words, "”"));
        if (each.noted && (returning.empty() || returning.back() != each.in->name)) returning.push_back(each.in->name);
    }
    std::vector<std::string> noted;
    std::vector<std::string> printed;
    for (const SpokenNumber& each : spoken) {
        if (!parts.numbered.contains(each.number) || (returns.empty() && turns.empty())) continue;
        ManuscriptPart& section = parts.all[parts.numbered.at(each.number)];
        const bool is_noted = each.noted && !returning.empty();
        (is_noted ? noted : printed).push_back(cat(each.number, " in ", each.in->called(), " is ", section.name));
        if (is_noted && returning.size() <= most_ways && section.attributes.pairs.empty())
            section.attributes.pairs.emplace_back("from", join(returning, " "));
        section.pinned = true;
    }
    std::vector<std::string> unreached;
    for (ManuscriptPart& part : parts.all)
        if (part.number != 0 && part.number > parts.numbered.begin()->first && !reached.contains(part.number)) {
            if (part.attributes.pairs.empty()) unreached.push_back(part.called());
            part.pinned = true;
        }

    report_list(
        Problem::import_doubt, "these send the reader back to a noted number, which is no link", returns,
        "write {return} there, and {note name} where the number is noted; one that has no other way on counts as an "
        "ending, unless a heading names it in from=",
        diagnostics);
    report_list(
        Problem::import_doubt, "these numbers are noted for later, so their sections are pinned", noted,
        "write {note name} in the place of each such sentence; then take number= and from= off that section's heading",
        diagnostics);
    report_list(
        Problem::import_doubt, "these send the reader to a number that they do not give, which is no link", turns,
        "give the section that is meant from= and this one's name, as in # vault {from=door}, or write a riddle block; "
        "until then, one that has no other way on counts as an ending",
        diagnostics);
    report_list(Problem::import_doubt, "these may be hidden numbers, so their sections are pinned", printed,
                "write [name]{.number} in the place of each that is one; then take number= off that section's heading",
                diagnostics);
    report_list(Problem::import_secret, "nothing leads to these sections, which are probably secret", unreached,
                "they are pinned to their numbers; say where each is reached from, as in # vault {from=door}",
                diagnostics);
}

} // namespace tabook
