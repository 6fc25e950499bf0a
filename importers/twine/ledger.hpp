// What is known of a story's variables. A rule is right only if every other use of its variables is a rule too, so the
// story is read again until no more is learnt.
#pragma once

#include "importers/twine/story.hpp"

#include <map>
#include <set>

namespace tabook {

class Ledger {
  public:
    enum class Kind { unknown, truth, number, other };

    /// As rules may call it.
    const std::string& key_of(const std::string& variable);
    [[nodiscard]] Kind kind_of(const std::string& key) const;
    /// It is given a value of this kind. One that has two is of no use.
    void learn(const std::string& key, Kind kind);
    /// What this code may change is of no use, as the code stays a comment.
    void give_up(std::string_view code);
    /// For dice or first visits, if for nothing else.
    void need_rules();
    /// The codeword that is noted on coming to a passage.
    std::string visit_key(const std::string& passage);

    /// The front matter's lines; empty for a story without rules.
    [[nodiscard]] std::string sheet() const;
    [[nodiscard]] bool has_sheet() const { return !sheet().empty(); }

    bool surveying = true; // so that a variable of which nothing is known yet is not given up
    bool changed = false;
    std::map<std::string, std::string> visits{}; // by passage
    std::map<std::string, std::string> starts{}; // of scores
    std::set<std::string> lowered{};             // scores that may fall below 0

  private:
    std::map<std::string, std::string> keys_;
    std::map<std::string, Kind> kinds_;
    bool needs_rules_ = false;
};

} // namespace tabook
