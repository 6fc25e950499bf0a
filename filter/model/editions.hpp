// The editions that a book is made into, and sets of them.
#pragma once

#include <array>
#include <string>
#include <string_view>

namespace tabook {

/// Markdown output and the Pandoc filter count as print.
enum class Edition { site, epub, print };
constexpr std::array all_editions{Edition::site, Edition::epub, Edition::print};

/// As authors write it: "epub".
std::string_view name_of(Edition edition);

constexpr std::string_view edition_classes = "only-site only-epub only-print not-site not-epub not-print";
bool is_edition_class(std::string_view name);

/// A set of editions; by default, all.
class Editions {
  public:
    constexpr Editions() = default;
    constexpr Editions(Edition edition) : bits_(1U << static_cast<unsigned>(edition)) {}
    static constexpr Editions none() { return Editions(0U); }

    [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
    [[nodiscard]] constexpr bool has(Editions any) const { return !(*this & any).empty(); }
    constexpr Editions operator&(Editions other) const { return Editions(bits_ & other.bits_); }
    constexpr Editions operator|(Editions other) const { return Editions(bits_ | other.bits_); }
    constexpr Editions operator-(Editions other) const { return Editions(bits_ & ~other.bits_); }
    bool operator==(const Editions&) const = default;

  private:
    constexpr explicit Editions(unsigned bits) : bits_(bits) {}
    unsigned bits_ = (1U << all_editions.size()) - 1;
};

/// " on the site and in print", with its space; nothing for all editions.
std::string in_editions(Editions editions);

} // namespace tabook
