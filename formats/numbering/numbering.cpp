#include "formats/numbering/numbering.hpp"

#include "filter/base/text.hpp"
#include "filter/model/graph.hpp"
#include "shuffler/keep.hpp"
#include "shuffler/ties.hpp"

#include <algorithm>
#include <climits>

namespace tabook {
namespace {

/// Deals in the order of the story: each section after those that lead to it, as far as loops allow.
void follow_links(const Book& book, Deck& deck) {
    std::vector<bool> reached(deck.cards.size());
    const std::vector<std::size_t> finished = explore(graph_of(book), {book.start}, reached);
    for (Card& card : deck.cards) card.turn = finished.size() + 1;
    for (std::size_t i = 0; i < finished.size(); ++i) deck.cards[finished[i]].turn = finished.size() - i;
    for (const Part& part : parts_of(deck))
        if (part.begin > 0) deck.cards[part.begin].turn = 0;
}

Method method_of(const Settings& settings) {
    const Shuffle shuffle = settings.shuffle == "random" ? Shuffle::random
                            : settings.shuffle == "none" ? Shuffle::none
                                                         : Shuffle::stride;
    return {shuffle, settings.stride, settings.seed};
}

bool check_parts(const Book& book, const Deck& deck, const std::vector<std::size_t>& wrong, Diagnostics& diagnostics) {
    const std::vector<Part> parts = parts_of(deck);
    for (const std::size_t index : wrong) {
        const Section& section = book.sections[index];
        const Part& part = parts[section.part];
        const std::string range =
            part.highest == INT_MAX ? cat("from ", part.lowest, " up") : cat(part.lowest, " to ", part.highest);
        const bool taken = section.pin == part.highest;
        Diagnostic& error = diagnostics.add(
            Problem::bad_pin, section.place,
            section.pin == 0 ? cat("the start must be number 1, but its part has the numbers ", range)
            : taken          ? cat("the number ", section.pin, " belongs to the section marked number=last")
                             : cat("the number ", section.pin, " is outside this part, which has the numbers ", range),
            "a titled heading between sections begins a new part; give it a {#name}, make it a subheading, or move the "
            "pin");
        const std::size_t border = std::max(section.pin, 1) < part.lowest ? part.begin : part.end;
        const auto divider = std::ranges::lower_bound(book.matter, border, {}, &Matter::before);
        if (!taken && divider != book.matter.end()) error.point_to(divider->place, "this heading divides the parts");
    }
    return wrong.empty();
}

bool check_ties(const Book& book, const Deck& deck, const Numbers& numbers, Diagnostics& diagnostics) {
    const std::vector<std::size_t> broken = broken_ties(deck, numbers);
    for (const std::size_t index : broken) {
        const Section& section = book.sections[index];
        const Section& other = book.sections[section.tie->section];
        diagnostics
            .add(Problem::bad_pin, section.place,
                 cat("no numbering puts ", quote(section.name), ' ', std::abs(section.tie->offset),
                     section.tie->offset < 0 ? " below " : " above ", quote(other.name)),
                 "the number must be above 1, in this section's part, and no other pin's; and pins cannot form a ring")
            .point_to(other.place, cat(quote(other.name), " is here"));
    }
    return broken.empty();
}

void check_result(const Book& book, const Numbers& numbers, Diagnostics& diagnostics) {
    const Settings& settings = book.settings;
    const auto count = static_cast<int>(numbers.size());
    if (settings.shuffle == "stride" && settings.stride >= std::max(count, settings.wrap_at) && count > 2)
        diagnostics.add(Problem::not_shuffled, settings.place_of("stride", "gamebook-gap"),
                        cat("a stride of ", settings.stride, " shuffles nothing in a book of ",
                            count_of(numbers.size(), "section")),
                        cat("try stride: ", default_stride(numbers.size())));
    if (settings.wrap_at != 0 && settings.wrap_at < count)
        diagnostics.add(Problem::not_shuffled, settings.place_of("wrap-at"),
                        cat("wrap-at does nothing, as the book has ", count_of(numbers.size(), "section")),
                        "raise it, or remove it");
    const auto highest = static_cast<std::size_t>(std::ranges::max_element(numbers) - numbers.begin());
    const auto tied = std::ranges::find_if(book.sections, [&](const Section& each) {
        return each.tie && (&each == &book.sections[highest] || each.tie->section == highest);
    });
    if (tied != book.sections.end() && book.sections[highest].pin == 0 &&
        numbers[highest] > std::max(count, settings.wrap_at))
        diagnostics.add(
            Problem::number_hole, tied->place,
            cat("this pin needs the number ", numbers[highest], " in a book of ", count_of(numbers.size(), "section")),
            "the hole closes once the book is long enough");
    const auto top = std::ranges::max_element(book.sections, {}, &Section::pin);
    if (const int holes = numbers[highest] - count; holes > 0 && top->pin > std::max(count, settings.wrap_at))
        diagnostics.add(Problem::number_hole, top->place,
                        cat("the number ", top->pin, " leaves a hole of ",
                            count_of(static_cast<std::size_t>(holes), "unused number"), " in a book of ",
                            count_of(numbers.size(), "section")),
                        "number=last keeps a section at the end without a hole");
}

/// A lock may have holes, so its parts can have room for a pin that the count of sections has not, or the reverse.
std::optional<Numbers> keep_locked(const Book& book, const Deck& deck, const Numbers& locked,
                                   Diagnostics& diagnostics) {
    std::vector<std::size_t> wrong = misplaced(deck);
    std::erase_if(wrong, [&](std::size_t section) {
        return deck.cards[section].pin != 0 && deck.cards[section].pin == locked[section];
    });
    if (!check_parts(book, deck, wrong, diagnostics)) return std::nullopt;
    Numbers numbers = with_ties(deck, [&](const Deck& pinned) { return keep_numbers(pinned, locked); });
    if (!check_ties(book, deck, numbers, diagnostics)) return std::nullopt;
    int floor = 0;
    for (const Part& part : parts_of(deck)) {
        const auto [lowest, highest] = std::minmax_element(&numbers[part.begin], &numbers[part.end - 1] + 1);
        if (*lowest <= floor) {
            diagnostics.add(Problem::bad_pin, book.sections[static_cast<std::size_t>(lowest - numbers.data())].place,
                            cat("with the lock, the part before this one reaches past the number ", *lowest),
                            "raise this pin, or deal the numbers anew with `tabook lock --no-lock`");
            return std::nullopt;
        }
        floor = *highest;
    }
    return numbers;
}

} // namespace

Deck deck_of(const Book& book) {
    Deck deck{.start = book.start, .wrap_at = book.settings.wrap_at};
    for (const Section& section : book.sections) {
        deck.cards.push_back({section.part, section.pin, section.last});
        if (section.tie) deck.cards.back().tie = {section.tie->section, section.tie->offset};
    }
    if (book.from_folder) follow_links(book, deck);
    return deck;
}

std::optional<Numbers> number_sections(const Book& book, const std::optional<Numbers>& locked,
                                       Diagnostics& diagnostics) {
    const Deck deck = deck_of(book);
    if (locked) return keep_locked(book, deck, *locked, diagnostics);
    if (!check_parts(book, deck, misplaced(deck), diagnostics)) return std::nullopt;
    Numbers numbers = deal(deck, method_of(book.settings));
    if (!check_ties(book, deck, numbers, diagnostics)) return std::nullopt;
    check_result(book, numbers, diagnostics);
    return numbers;
}

void check_holes(const Book& book, const Numbers& numbers, Diagnostics& diagnostics) {
    constexpr std::size_t most_listed = 8;
    if (!book.settings.demo_until.empty() || without_holes(deck_of(book), numbers) == numbers) return;
    const std::set<int> used(numbers.begin(), numbers.end());
    std::vector<std::string> holes;
    for (int number = 1; number < *used.rbegin() && holes.size() <= most_listed; ++number)
        if (!used.contains(number)) holes.push_back(holes.size() < most_listed ? cat(number) : "and more");
    if (holes.empty()) return;
    diagnostics.add(
        Problem::number_hole, {},
        cat("no section has the number", holes.size() > 1 ? "s " : " ", join(holes, ", "),
            ", which a reader may take for a misprint"),
        cat("`tabook tune --write` closes the hole, and moves as few sections as it can; to keep it, set wrap-at: ",
            *used.rbegin()));
}

} // namespace tabook
