// The variables that the book's sheet holds, and their expressions as rules and as words.
#pragma once

#include "importers/twine/expression.hpp"

#include <map>
#include <set>

namespace tabook::twine {

/// A rule's text, and the words that it needs if tabook has none for it.
struct Worded {
    std::string rule{};
    std::string words{};
    bool needs_words = false;
};

/// The name that `let` sets for a latch, and for an offer that has been taken. No variable gets a key like these.
std::string latch_key(long long index);
std::string taken_key(std::size_t index);

class Ledger {
  public:
    void add(const std::string& variable, bool is_score, bool can_be_negative);
    void set_start(const std::string& variable, const Expression& value);
    [[nodiscard]] bool is_score(const std::string& variable) const { return entries_.at(variable).is_score; }
    [[nodiscard]] bool empty() const { return entries_.empty(); }

    /// Its die, if it has one, must have been rolled.
    [[nodiscard]] Worded condition(const Expression& test) const;
    /// The value is a number, or else true or false.
    [[nodiscard]] Worded change(const std::string& variable, const Expression& value) const;
    /// The front matter's lines.
    [[nodiscard]] std::string sheet() const;

  private:
    struct Entry {
        std::string key{};
        std::string name{};
        bool is_score = false;
        bool can_be_negative = false;
        std::string start = "0";
    };
    enum class Voice { rule, words };

    [[nodiscard]] std::string amount(const Expression& value, Voice voice, bool rolled) const;
    [[nodiscard]] Worded test_of(const Expression& test, bool holds, std::string_view within) const;

    std::map<std::string, Entry> entries_;
    std::set<std::string> keys_;
};

} // namespace tabook::twine
