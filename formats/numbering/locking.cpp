#include "formats/numbering/locking.hpp"

#include "filter/base/text.hpp"
#include "filter/revise/definitions.hpp"
#include "formats/page/measures.hpp"

#include <unordered_map>
#include <unordered_set>

namespace tabook {
namespace {

constexpr std::string_view shuffle_settings =
    "stride shuffle seed wrap-at gamebook-gap gamebook-shuffle gamebook-randomseed";

Pairs settings_of(const Settings& settings) {
    const PageMeasures page = measure_page(settings);
    const auto mm = [](double points) { return decimal(points * 25.4 / inch, 1); };
    const auto truth = [](bool value) { return value ? "true" : "false"; };
    return {{"stride", settings.stride == 0 ? "default" : cat(settings.stride)},
            {"shuffle", settings.shuffle},
            {"seed", cat(settings.seed)},
            {"wrap-at", settings.wrap_at == 0 ? "none" : cat(settings.wrap_at)},
            {"papersize", cat(mm(page.width), 'x', mm(page.height), "mm")},
            {"fontsize", decimal(page.font_size) + "pt"},
            {"columns", cat(page.columns)},
            {"margin", cat(mm(page.top), ' ', mm(page.outside), ' ', mm(page.bottom), ' ', mm(page.inside), " mm")},
            {"mainfont", settings.page.font},
            {"linestretch", decimal(settings.page.line_stretch)},
            {"section-pages", truth(settings.page.section_pages)},
            {"titles", truth(settings.titles)}};
}

void report_settings(const Settings& settings, const Lock& lock, Diagnostics& diagnostics) {
    bool page_differs = false; // one such warning is enough: the margins follow the page's size
    for (const auto& [key, value] : settings_of(settings)) {
        const std::string* locked = find_value(lock.made_for, key);
        const bool shuffles = among(key, shuffle_settings);
        if (!shuffles && !settings.own_pages) continue;
        if (locked == nullptr || *locked == value || (!shuffles && page_differs)) continue;
        if (!shuffles) page_differs = true;
        Place place = lock.place;
        for (const std::string_view name : {std::string_view(key == "stride"   ? "gamebook-gap"
                                                             : key == "margin" ? "geometry"
                                                                               : ""),
                                            std::string_view(key)})
            if (settings.place_of(name).known()) place = settings.place_of(name);
        diagnostics.add(
            Problem::stale_lock, place,
            cat("the lock was made for ", key, ": ", *locked, ", not ", value, "; its numbers are still used"),
            shuffles
                ? "`tabook lock --no-lock` deals the numbers anew; `tabook lock` keeps them"
                : "the pages have changed: `tabook tune --write` mends the spoilers; `tabook lock` keeps the numbers");
    }
}

/// A section that has come where another has gone may be the same one, renamed by hand.
void report_renames(const Book& book, const Numbers& locked, const std::vector<std::string>& gone,
                    Workspace& workspace) {
    constexpr std::size_t most_listed = 5;
    if (gone.empty()) return;
    std::vector<std::string> offers;
    for (std::size_t i = 0; i < std::min(gone.size(), most_listed); ++i) offers.push_back(cat("{was=", gone[i], '}'));
    for (std::size_t i = 0; i < locked.size(); ++i) {
        const Section& section = book.sections[i];
        if (locked[i] != 0) continue;
        Diagnostic& warning = workspace.diagnostics.add(
            Problem::lost_name, section.place,
            cat(quote(section.name), " is new, and ", quote(gone[0]),
                gone.size() > 1 ? cat(" and ", gone.size() - 1, " more have") : " has",
                " gone; if it was renamed, it has lost its number, its page and the readers who are there"),
            cat("then add ", join(offers, " or "), " to its heading; if it really is new, run `tabook lock`"));
        if (gone.size() == 1 && section.was.empty() && workspace.sources.text_at(section.place).starts_with('#'))
            warning.fix = Fix{cat("add was=", gone[0], " to ", section.name),
                              {with_attributes(section, "was=" + gone[0], workspace.sources)}};
    }
}

} // namespace

Numbers locked_numbers(const Book& book, const Lock& lock) {
    std::unordered_map<std::string_view, int> by_name;
    for (const Lock::Entry& entry : lock.entries) by_name.emplace(entry.name, entry.number);
    Numbers numbers;
    for (const Section& section : book.sections)
        numbers.push_back(by_name.contains(section.name)  ? by_name[section.name]
                          : by_name.contains(section.was) ? by_name[section.was]
                                                          : 0);
    return numbers;
}

void report_changes(const Book& book, const Lock& lock, const Numbers& numbers, Workspace& workspace) {
    Diagnostics& diagnostics = workspace.diagnostics;
    report_settings(book.settings, lock, diagnostics);
    const auto note = [&](Place place, std::string message) {
        diagnostics.add(Problem::lock_change, place, std::move(message), "`tabook lock` saves today's numbers");
    };
    const Numbers locked = locked_numbers(book, lock);
    const std::unordered_set<int> used(numbers.begin(), numbers.end());
    std::unordered_set<std::string_view> names;
    std::map<std::size_t, std::vector<std::size_t>> shifted; // by part
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const Section& section = book.sections[i];
        names.insert({section.name, section.was});
        if (locked[i] == 0)
            note(section.place, cat(quote(section.name), " is not in the lock, and takes the number ", numbers[i]));
        else if (locked[i] != numbers[i])
            shifted[section.part].push_back(i);
    }
    for (const auto& [part, sections] : shifted) {
        constexpr std::size_t most_listed = 4;
        for (std::size_t n = 0; n < (sections.size() > most_listed ? 1 : sections.size()); ++n) {
            const std::size_t i = sections[n];
            const Section& section = book.sections[i];
            note(section.place,
                 cat(quote(section.name), " moves from ", locked[i], " to ", numbers[i],
                     section.pin != 0  ? ", as its pin beats the lock"
                     : section.tie     ? ", as its pin is relative"
                     : section.last    ? " to stay last"
                     : i == book.start ? ", as it is the start"
                                       : " to make room",
                     sections.size() > most_listed ? cat(", and ", sections.size() - 1, " more of its part move too")
                                                   : ""));
        }
    }
    std::vector<std::string> gone;
    for (const Lock::Entry& entry : lock.entries) {
        if (names.contains(entry.name)) continue;
        gone.push_back(entry.name);
        note(entry.place, cat(quote(entry.name), " is no longer in the book",
                              used.contains(entry.number) ? ", and another section has its number"
                                                          : cat(", which leaves a hole at ", entry.number)));
    }
    report_renames(book, locked, gone, workspace);
}

Lock make_lock(const Book& book, const Numbers& numbers) {
    Lock lock{settings_of(book.settings)};
    for (std::size_t i = 0; i < numbers.size(); ++i) lock.entries.push_back({numbers[i], book.sections[i].name});
    return lock;
}

std::string shuffle_flag(const Settings& settings) {
    for (const std::string_view name : split_words(shuffle_settings))
        if (settings.given_as_flag(name)) return std::string(name);
    return {};
}

} // namespace tabook
