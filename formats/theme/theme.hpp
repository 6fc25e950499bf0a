// The templates, built in or the author's own, rendered by Mustache.
#pragma once

#include "filter/assets/resolver.hpp"
#include "filter/settings/settings.hpp"
#include "formats/theme/style_files.hpp"
#include "formats/theme/values.hpp"

#include <map>
#include <memory>

namespace tabook {

/// Whether a file of templates/ is one that themes are offered.
bool is_themable(std::string_view name);
/// Whether it is a module of the site's script that an earlier release offered. Themes may replace no other.
bool is_released_module(std::string_view name);

class Theme {
  public:
    struct Own {
        std::string text;
        Place place;
    };

    Theme() = default;
    /// Loads what the settings `theme` and `css` name, and adds those files to `sources`.
    Theme(const Settings& settings, AssetResolver& resolver, Sources& sources, Diagnostics& diagnostics);

    /// A file such as "site/style.css": the author's, or else the built-in one.
    [[nodiscard]] std::string_view file(std::string_view name) const;
    /// A style sheet's file; a built-in one without its comments.
    [[nodiscard]] std::string style(std::string_view name) const;
    /// The author's version of a file, or null.
    [[nodiscard]] const Own* own(std::string_view name) const;
    /// Whether it changes a module of site/js/. That script is kept, as it was released, for such themes alone: their
    /// modules fit no other.
    [[nodiscard]] bool has_first_script() const;
    /// An edition's whole style sheet: the common one, its own, and those of the setting `css`.
    [[nodiscard]] std::string style_sheet(std::string_view edition_style, const AssetAddress& address,
                                          bool offline = false) const;

  private:
    void report_modules(Place place, Diagnostics& diagnostics) const;

    std::map<std::string, Own, std::less<>> own_;
    std::string css_;
};

/// Renders a theme's templates with the variables that they all share, and those of each call.
class Renderer {
  public:
    Renderer(const Theme& theme, Values shared);
    ~Renderer();

    /// Throws a Refusal if the template is broken or names a variable that does not exist.
    std::string operator()(const std::string& name, const Values& values = {});

  private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Throws a Refusal if an author's template is not sound Mustache.
void check_template(const Theme::Own& own);

} // namespace tabook
