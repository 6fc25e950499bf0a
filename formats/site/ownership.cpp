#include "formats/site/ownership.hpp"

#include "filter/base/text.hpp"
#include "formats/bytes/digest.hpp"
#include "formats/compose/metadata.hpp"

namespace tabook {
namespace {

constexpr std::size_t hash_digits = 13;
constexpr std::size_t check_digits = 7;
constexpr std::string_view tag_opening = R"(<meta name="tabook" content=")";

/// The last digits, as the first are not evenly spread.
std::string digits_of(std::string_view hash, std::size_t count) {
    const std::string all = std::string(count, '0') + base36(hash.substr(0, 16));
    return all.substr(all.size() - count);
}

std::string mark_for(const std::string& identifier) { return digits_of(sha256("book " + identifier), 12); }
std::string check_for(std::string_view stem, std::string_view mark) {
    return digits_of(sha256(cat(mark, stem)), check_digits);
}

} // namespace

std::string book_mark(const Settings& settings) { return mark_for(identifier_of(settings)); }
std::string default_book_mark(const Settings& settings) { return mark_for(default_identifier(settings)); }

std::string section_mark(const Settings& settings, std::string_view first_name) {
    return digits_of(sha256(cat("section ", book_mark(settings), ' ', first_name)), 12);
}

std::string owned_name(const Settings& settings, std::string_view hash, std::string_view extension) {
    const std::string stem = settings.prefix + digits_of(hash, hash_digits);
    return cat(stem, check_for(stem, book_mark(settings)), '.', extension);
}

bool is_owned_name(std::string_view name, std::string_view mark) {
    const std::size_t dot = name.rfind('.');
    if (dot == npos || dot < hash_digits + check_digits) return false;
    return name.substr(dot - check_digits, check_digits) == check_for(name.substr(0, dot - check_digits), mark);
}

std::string_view prefix_of_owned(std::string_view name) {
    return name.substr(0, name.rfind('.') - hash_digits - check_digits);
}

PageOwner owner_of_page(std::string_view html) {
    const std::size_t tag = html.find(tag_opening);
    if (tag == npos) return {};
    html.remove_prefix(tag + tag_opening.size());
    const auto fields = split(html.substr(0, html.find('"')), ' ');
    return fields.size() < 2 ? PageOwner{} : PageOwner{std::string(fields[0]), std::string(fields[1])};
}

std::string owner_tag(const Settings& settings) {
    return cat(tag_opening, book_mark(settings), ' ', settings.prefix, "\">");
}

} // namespace tabook
