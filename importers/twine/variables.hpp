// What is known of a story's variables from the values that they are given, wherever that is.
#pragma once

#include "importers/twine/facts.hpp"
#include "importers/twine/plot.hpp"

namespace tabook::twine {

enum class Type { none, number, truth };

struct Variable {
    Type type = Type::none;
    std::size_t slot = 0; // counts those that have a type
    Fact kept = 0;        // that the book's sheet always has the value that Twine has
    Fact never_negative = 0;
    Fact grows_slowly = 0;
};

class Variables {
  public:
    Variables(const Plot& plot, Facts& facts);

    /// Null unless the story sets or reads it.
    [[nodiscard]] const Variable* find(const std::string& name) const;
    [[nodiscard]] const std::map<std::string, Variable>& all() const { return all_; }
    /// `Type::none` unless a rule means the same by it. In a JavaScript `condition`, a number counts as true or false.
    [[nodiscard]] Type type_of(const Expression& expression, bool condition) const;

  private:
    Variable& at(const std::string& name);
    void learn(const Piece& set);
    void spread_types();

    Facts& facts_;
    bool harlowe_;
    std::map<std::string, Variable> all_;
    std::multimap<std::string, std::string> copies_; // from one variable to another
};

} // namespace tabook::twine
