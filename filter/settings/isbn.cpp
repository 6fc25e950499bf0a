#include "filter/settings/isbn.hpp"

#include "filter/base/text.hpp"

namespace tabook {
namespace {

std::string bare(std::string_view isbn) {
    std::string digits = ascii_lower(isbn);
    for (const char* mark : {"-", " ", "‐", "‑", "–"}) digits = replace_all(digits, mark, "");
    return digits;
}

char ean_check_digit(std::string_view digits) {
    int sum = 0;
    for (std::size_t i = 0; i < 12; ++i) sum += (digits[i] - '0') * (i % 2 == 0 ? 1 : 3);
    return static_cast<char>('0' + (10 - sum % 10) % 10);
}

} // namespace

std::string_view without_isbn_label(std::string_view text) {
    text = trim(text);
    for (const std::string_view label : {"urn:", "isbn-13", "isbn-10", "isbn", ":"})
        if (ascii_lower(text).starts_with(label)) text = trim(text.substr(label.size()));
    return text;
}

std::optional<char> isbn_check_digit(std::string_view isbn) {
    const std::string digits = bare(isbn);
    const std::size_t other = digits.find_first_not_of("0123456789");
    if (digits.size() == 13 && other == npos && among(digits.substr(0, 3), "978 979")) return ean_check_digit(digits);
    if (digits.size() != 10 || (other != npos && digits.substr(other) != "x")) return std::nullopt;
    int sum = 0;
    for (std::size_t i = 0; i < 9; ++i) sum += (digits[i] - '0') * static_cast<int>(i + 1);
    return sum % 11 == 10 ? 'x' : static_cast<char>('0' + sum % 11);
}

bool is_isbn(std::string_view isbn) { return !bare(isbn).empty() && isbn_check_digit(isbn) == bare(isbn).back(); }

std::string ean_of(std::string_view isbn) {
    const std::string digits = bare(isbn);
    const std::string first = digits.size() == 13 ? digits.substr(0, 12) : "978" + digits.substr(0, 9);
    return first + ean_check_digit(first);
}

} // namespace tabook
