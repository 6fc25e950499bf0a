// "Did you mean": the known word nearest to a mistyped one.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tabook {

class Suggester {
  public:
    explicit Suggester(std::vector<std::string> words);

    enum class Reach { slip, any };
    /// Nothing if no word is near, or once the budget is spent: thousands of mistakes must not stall a check.
    std::optional<std::string> nearest(std::string_view typed, Reach reach = Reach::slip);
    /// `did you mean <before>word?`, or `otherwise`.
    std::string hint(std::string_view typed, std::string_view otherwise, std::string_view before = "");

  private:
    std::vector<std::string> words_;
    std::vector<std::u32string> folded_;
    std::ptrdiff_t budget_ = 100'000'000; // cells of the distance table
};

/// A suggester for space-separated words.
Suggester suggest_among(std::string_view words);

} // namespace tabook
