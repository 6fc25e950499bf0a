// The templates, rendered by Mustache.
#pragma once

#include "filter/diagnostic.hpp"

#include <memory>
#include <variant>

namespace tabook {

struct Value;
using Values = std::vector<std::pair<std::string, Value>>;

/// A template variable. Empty text counts as false.
struct Value : std::variant<bool, std::string, Values, std::vector<Values>> {
    using variant::variant;
};

class Theme {
  public:
    /// A file of templates/, such as "site/style.css".
    [[nodiscard]] std::string_view file(std::string_view name) const;
};

/// Renders a theme's templates with the variables that they all share, and those of each call.
class Renderer {
  public:
    Renderer(const Theme& theme, const Values& shared);
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    /// Throws a Refusal if the template is broken or names a variable that does not exist.
    std::string operator()(const std::string& name, const Values& values = {});

  private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace tabook
