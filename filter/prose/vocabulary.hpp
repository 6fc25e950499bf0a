// The words in which gamebooks tell their rules, and the names on one book's sheet.
#pragma once

#include "filter/model/book.hpp"

#include <bitset>
#include <unordered_map>

namespace tabook::prose {

/// What a word can do in a rule. One word may have several roles, as "roll" does.
enum class Role {
    // Those of a language's lists.
    filler, // adds nothing: "of", "your", "now"
    article,
    you,
    also,   // "and"
    either, // "or"
    no,
    when, // "if"
    otherwise,
    wish,  // the reader decides: "if you want"
    may,   // "you may"
    hedge, // it does not happen here and just once: "each", "until", "will"
    gain,
    lose,
    find,
    pay,
    worth, // the money is a price
    points,
    initial,
    that_many,
    have,
    roll,
    result,
    die,
    compare,
    test,
    success,
    failure,
    win,
    alive,
    less,
    more,
    equal,
    through, // as in "1 to 3"
    between,
    odd,
    even,
    round, // or another word for the course of a fight
    after,
    flee,
    together,
    singly,
    death,
    victory,
    note,
    back,
    begin, // as a hero does, with some score
    with,
    sheet, // the adventure sheet
    codeword,

    luck,
    meal,
    money,
    pause, // a comma, a bracket, a dash or "then"
    // Those that are found otherwise.
    number,
    dice,
    score,
    foe_score,
    thing,
    call, // all the words of one of the sheet's rules
    turn, // "turn to", before a link
    link,
    rule,
    count_
};

struct Meaning {
    std::bitset<static_cast<std::size_t>(Role::count_)> roles{};
    int value = 0;              // of a number; how many dice; or which of the sheet's rules
    int sides = 0;              // of dice
    int variable = rules::none; // of a score or a thing
    int foe_variable = rules::none;

    Meaning& add(Role role) {
        roles.set(static_cast<std::size_t>(role));
        return *this;
    }
    template <class... Roles> [[nodiscard]] bool is(Roles... any) const {
        return (roles.test(static_cast<std::size_t>(any)) || ...);
    }
};

/// In lower case. In a scanned book, a small l among capitals is an I.
std::string folded(std::string_view word);

/// The runs of letters and digits in a text.
std::vector<std::string_view> words_of(std::string_view text);

class Vocabulary {
  public:
    explicit Vocabulary(const Book& book);

    /// The longest phrase that `words` begin with, and how many of them it takes. An unknown word has no role.
    std::pair<Meaning, std::size_t> look_up(std::span<const std::string_view> words);

  private:
    struct Phrase {
        std::vector<std::string> words; // in lower case; one that ends in `*` is a stem
        Meaning meaning;
    };
    struct Spelling {
        std::string lower;
        std::vector<const Phrase*> phrases{}; // that may begin with it
    };

    void add_list(std::string_view line);
    void add_names(const Game& game, bool inflects);
    void add_name(std::string_view name, const Meaning& meaning, bool inflects);
    void add(std::vector<std::string> words, const Meaning& meaning);
    const Spelling& spelling_of(std::string_view word);

    std::multimap<std::string, Phrase, std::less<>> phrases_; // by the first word or stem
    std::unordered_map<std::string, Spelling> spellings_;     // of the words that were looked up
};

} // namespace tabook::prose
