#include "filter/resolve/crossing.hpp"

#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"

namespace tabook::draft {
namespace {

std::optional<OtherBook::Fault> fault_of_crossing(const OtherBook& other, const std::string& path,
                                                  const std::string& name) {
    if (other.fault || !other.is_read) return other.fault;
    const auto found = other.sections.find(name);
    if (found != other.sections.end() && found->second.is_entry) return std::nullopt;
    if (found != other.sections.end())
        return {{cat(quote(name), " is no entry of ", quote(path)),
                 "add .entry to its heading there, and give that book a `follows` that names this one"}};
    std::vector<std::string> entries;
    for (const auto& [each, landing] : other.sections)
        if (landing.is_entry) entries.push_back(each);
    return {{cat("there is no section ", quote(name), " in ", quote(path)),
             Suggester(entries).hint(name, "name one that is marked .entry there")}};
}

void warn_of_crossing(const Crossing& crossing, const std::string& path, bool has_sheet, Diagnostics& diagnostics) {
    if (!crossing.landing.is_locked)
        diagnostics.add(Problem::stale_lock, crossing.place,
                        cat("no lock of ", quote(path), " has this section, so the number that is printed may change"),
                        cat("run `tabook lock ", path, "` before you publish"));
    if (has_sheet && crossing.book->has_sheet && !crossing.book->follows_this)
        diagnostics.add(Problem::near_miss, crossing.place,
                        cat(quote(path), " does not follow this book, so it will not take the hero"),
                        "name this book in its `follows`");
}

} // namespace

bool may_name_book(std::string_view path) {
    const std::string lower = ascii_lower(path);
    return lower.ends_with(".md") || lower.ends_with(".markdown") || lower.ends_with('/');
}

bool cross_to(const std::shared_ptr<const OtherBook>& other, const std::string& path, const std::string& name,
              Node& link, Book& book, Diagnostics& diagnostics) {
    const auto fault = fault_of_crossing(*other, path, name);
    // Outside a series it may be meant as a mere link to a file.
    if (fault && book.predecessors.empty() && !other->follows_any) {
        diagnostics.add(Problem::outside_link, link.place, fault->message + ", so only the link's label is kept",
                        fault->hint);
        return false;
    }
    const bool lands = !fault && other->is_read;
    link.kind = Link{.crossing = book.crossings.size()};
    book.crossings.push_back({other, lands ? other->sections.at(name) : OtherBook::Landing{}, link.place});
    if (fault) diagnostics.add(Problem::dead_link, link.place, fault->message, fault->hint);
    if (lands) warn_of_crossing(book.crossings.back(), path, book.settings.sheet.has_value(), diagnostics);
    return true;
}

} // namespace tabook::draft
