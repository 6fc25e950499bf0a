// What tabook has to say about a book: a place, a message and a hint, under a stable code.
#pragma once

#include "filter/base/edit.hpp"

#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tabook {

enum class Severity { note, warning, error };

// Each row: the code, with `_` for the `-` that authors see, and its severity. docs/diagnostics.md explains them.
#define TABOOK_PROBLEMS(ROW)                                                                                           \
    ROW(bad_attribute, error)                                                                                          \
    ROW(bad_encoding, error)                                                                                           \
    ROW(bad_font, error)                                                                                               \
    ROW(bad_image, error)                                                                                              \
    ROW(bad_import, error)                                                                                             \
    ROW(bad_lock, error)                                                                                               \
    ROW(bad_pin, error)                                                                                                \
    ROW(bad_rename, error)                                                                                             \
    ROW(bad_riddle, error)                                                                                             \
    ROW(bad_rule, error)                                                                                               \
    ROW(bad_setting, error)                                                                                            \
    ROW(bad_template, error)                                                                                           \
    ROW(dead_link, error)                                                                                              \
    ROW(duplicate_name, error)                                                                                         \
    ROW(duplicate_pin, error)                                                                                          \
    ROW(missing_image, error)                                                                                          \
    ROW(no_sections, error)                                                                                            \
    ROW(no_start, error)                                                                                               \
    ROW(section_in_div, error)                                                                                         \
    ROW(too_large, error)                                                                                              \
    ROW(ambiguous_link, warning)                                                                                       \
    ROW(dead_end, warning)                                                                                             \
    ROW(edition_loss, warning)                                                                                         \
    ROW(endless_loop, warning)                                                                                         \
    ROW(font_licence, warning)                                                                                         \
    ROW(hidden_target, warning)                                                                                        \
    ROW(host_rule, warning)                                                                                            \
    ROW(idle_item, warning)                                                                                            \
    ROW(import_doubt, warning)                                                                                         \
    ROW(import_loss, warning)                                                                                          \
    ROW(legacy_encoding, warning)                                                                                      \
    ROW(looks_like_section, warning)                                                                                   \
    ROW(lost_cell, warning)                                                                                            \
    ROW(lost_name, warning)                                                                                            \
    ROW(low_resolution, warning)                                                                                       \
    ROW(missing_font, warning)                                                                                         \
    ROW(missing_footnote, warning)                                                                                     \
    ROW(missing_glyph, warning)                                                                                        \
    ROW(missing_hyphenation, warning)                                                                                  \
    ROW(near_miss, warning)                                                                                            \
    ROW(never_held, warning)                                                                                           \
    ROW(never_open, warning)                                                                                           \
    ROW(not_merged, warning)                                                                                           \
    ROW(not_shuffled, warning)                                                                                         \
    ROW(number_hole, warning)                                                                                          \
    ROW(open_demo, warning)                                                                                            \
    ROW(out_of_reach, warning)                                                                                         \
    ROW(outside_link, warning)                                                                                         \
    ROW(pandoc_syntax, warning)                                                                                        \
    ROW(press_rule, warning)                                                                                           \
    ROW(prose_rule, warning)                                                                                           \
    ROW(old_theme, warning)                                                                                            \
    ROW(rule_words, warning)                                                                                           \
    ROW(same_sum, warning)                                                                                             \
    ROW(stale_lock, warning)                                                                                           \
    ROW(stuck, warning)                                                                                                \
    ROW(translation_differs, warning)                                                                                  \
    ROW(translation_stale, warning)                                                                                    \
    ROW(typed_number, warning)                                                                                         \
    ROW(unclosed, warning)                                                                                             \
    ROW(unknown_attribute, warning)                                                                                    \
    ROW(unknown_name, warning)                                                                                         \
    ROW(unknown_setting, warning)                                                                                      \
    ROW(unknown_template, warning)                                                                                     \
    ROW(unreachable, warning)                                                                                          \
    ROW(unsafe_html, warning)                                                                                          \
    ROW(untranslated, warning)                                                                                         \
    ROW(unused_definition, warning)                                                                                    \
    ROW(unused_footnote, warning)                                                                                      \
    ROW(unwinnable, warning)                                                                                           \
    ROW(weak_secret, warning)                                                                                          \
    ROW(wrong_shape, warning)                                                                                          \
    ROW(edition_change, note)                                                                                          \
    ROW(ignored, note)                                                                                                 \
    ROW(import_macro, note)                                                                                            \
    ROW(import_secret, note)                                                                                           \
    ROW(lock_change, note)                                                                                             \
    ROW(lock_set_aside, note)                                                                                          \
    ROW(no_description, note)                                                                                          \
    ROW(no_secret, note)                                                                                               \
    ROW(no_sum, note)                                                                                                  \
    ROW(paper_solution, note)                                                                                          \
    ROW(spoiler, note)                                                                                                 \
    ROW(unchecked_rules, note)                                                                                         \
    ROW(unknown_language, note)

enum class Problem {
#define ROW(code, severity) code,
    TABOOK_PROBLEMS(ROW)
#undef ROW
};

std::vector<Problem> all_problems();
std::string code_of(Problem problem);
Severity severity_of(Problem problem);
std::string_view name_of(Severity severity);

struct Diagnostic {
    Problem problem{};
    Place place{};
    std::string message{};
    std::string hint{};
    Place other{}; // a second place, such as the first of two sections with one name
    std::string other_message{};
    std::optional<Fix> fix{};

    void point_to(Place second, std::string what) {
        other = second;
        other_message = std::move(what);
    }
};

/// Thrown where reading cannot go on, such as past a limit.
struct Refusal {
    Diagnostic diagnostic;
};

[[noreturn]] void refuse_size(Place place, std::string message, std::string hint);

[[noreturn]] void refuse_nesting(Place place);
[[noreturn]] void refuse_wide_table(Place place);

class Diagnostics {
  public:
    /// The result is valid until the next call.
    Diagnostic& add(Problem problem, Place place, std::string message, std::string hint);
    void add(Diagnostic diagnostic) { all_.push_back(std::move(diagnostic)); }

    [[nodiscard]] std::size_t count(Severity severity) const;
    [[nodiscard]] bool has_errors() const { return count(Severity::error) > 0; }
    /// There must be one.
    [[nodiscard]] Diagnostic first_error() const;
    /// In source order, and without the repeats that several editions give.
    [[nodiscard]] std::vector<Diagnostic> sorted() const;

  private:
    std::vector<Diagnostic> all_;
};

/// The files that a run has read, and what it has to say about them. Its caller owns it, so that both outlast a
/// Refusal.
struct Workspace {
    Sources sources{};
    Diagnostics diagnostics{};
    std::set<fs::path> sought{}; // every file and folder that was looked for, whether or not it was there
};

} // namespace tabook
