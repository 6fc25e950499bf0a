// Everything that a link can lead to, by name: sections, matter, subheadings and anchors.
#pragma once

#include "filter/base/suggest.hpp"
#include "filter/draft/book.hpp"

#include <unordered_map>

namespace tabook::draft {

class LinkTargets {
  public:
    struct Entry {
        Target target{};
        Editions editions{};
        Place place{};

        [[nodiscard]] bool is_section() const { return target.kind == Target::Kind::section && target.anchor == 0; }
    };

    /// Gives each subheading an Anchor, numbers all anchors, and reports names that are used twice.
    LinkTargets(Outline& outline, const Sources& sources, Diagnostics& diagnostics);

    /// By name, else by title, in any letter case. A subheading of the passage `from` comes before those of others.
    [[nodiscard]] const Entry* find(std::string_view name, Target from = {}) const;
    /// By title, among the headings of one source.
    [[nodiscard]] const Entry* find_in_file(std::string_view name, std::uint32_t file) const;
    /// By its very name, not by its title.
    [[nodiscard]] bool has_section_named(const std::string& name) const;
    /// The section of that name. If there is none, it is reported as `problem`. The name is `written` there, or else
    /// somewhere at `place`.
    std::optional<std::size_t> section(std::string_view name, Place place, Problem problem, Diagnostics& diagnostics,
                                       Place written = {});
    /// Enters a name in the index, as a use of what it has been found to lead to, if anything.
    void note_use(const Entry* entry, std::string_view name, Place written);
    Suggester& names() { return names_; }

  private:
    void add_name(const std::string& name, const Entry& entry, Diagnostics& diagnostics);
    /// The anchors in and right before a section's heading, and the ids that Pandoc gives to headings that are numbers.
    void add_other_names(Outline& outline);
    void add_title(std::string_view title, const Entry& entry);
    void add_anchors(Nodes& nodes, Entry within, Diagnostics& diagnostics);

    Book& book_;
    const Sources& sources_;
    std::unordered_map<std::string, Entry> by_name_;
    std::unordered_map<std::string, Entry> by_title_;
    Suggester names_{{}};
    std::vector<std::string> suggestions_;
};

} // namespace tabook::draft
