// Every word that tabook puts before a reader, in the book's language.
#pragma once

#include "filter/base/diagnostic.hpp"
#include "filter/model/quotes.hpp"
#include "filter/model/tree.hpp"
#include "filter/settings/settings.hpp"

namespace tabook {

/// "pt" of "pt-BR".
std::string language_of(const std::string& tag);
/// The language's likeliest region where the tag names none: "de" is "DE", "sv" is "SE".
std::string region_of(const std::string& tag);

class Wording {
  public:
    using Phrases = std::map<std::string, std::string>;
    /// What stands for `{name}` in a phrase.
    using Slots = std::vector<std::pair<std::string_view, Nodes>>;

    Wording(const Settings& settings, Diagnostics& diagnostics);

    [[nodiscard]] const Phrases& phrases() const { return phrases_; }
    [[nodiscard]] const std::string& text(std::string_view key) const;
    [[nodiscard]] Nodes nodes(std::string_view key, const Slots& slots = {}) const;
    /// The phrase as text, with `{name}` filled in.
    [[nodiscard]] std::string fill(std::string_view key, const Pairs& slots) const;

    [[nodiscard]] Quotes quotes() const;
    /// In lower case.
    [[nodiscard]] std::u32string alphabet() const;
    [[nodiscard]] bool right_to_left() const { return right_to_left_; }

  private:
    void replace(const std::string& key, const std::string& phrase, Place place, Diagnostics& diagnostics);

    Phrases phrases_;
    bool right_to_left_ = false;
};

Nodes filled_in(std::string_view phrase, const Wording::Slots& slots);
/// Appends `more`, with `gap` before it unless it comes first.
void push_spaced(Nodes& nodes, Nodes more, std::string_view gap = " ");

} // namespace tabook
