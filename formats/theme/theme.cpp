#include "formats/theme/theme.hpp"

#include "filter/base/decode.hpp"
#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"
#include "formats/bytes/digest.hpp"
#include "formats/theme/stored_name.hpp"
#include "templates/embedded.hpp"

#include <algorithm>
#include <array>

namespace tabook {
namespace {

constexpr const char* custom_advice = "put your code in site/custom.js; the manual's page on themes lists its events";

bool is_mustache(std::string_view name) {
    return name == "print/style.css" || (!name.ends_with(".css") && !name.ends_with(".js"));
}

bool is_module(std::string_view name) {
    return (name.starts_with("site/script/") || name.starts_with("site/js/")) && name.ends_with(".js");
}

/// These were copied out with the other modules, but no release has read them from a theme.
bool is_fixed_module(std::string_view name) {
    return is_module(name) && (name.starts_with("site/script/game/") || name == "site/script/book.js");
}

/// Lines as sha256sum writes them, for each file that `new --theme` wrote in the last release to offer modules.
std::string_view released_digests() { return embedded_file("site/released.sha256").value(); }

/// A mere copy is passed over, so that it follows tabook's updates and fits the files that do.
bool is_copy(std::string_view name, std::string_view text) {
    return text == embedded_file(name) || contains(released_digests(), cat(hex(sha256(text)), "  ", name, '\n'));
}

std::vector<fs::path> files_below(const fs::path& folder) {
    std::vector<fs::path> files;
    for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::recursive_directory_iterator(); ++entry) {
        const fs::path path = entry->path().lexically_relative(folder);
        if (path.filename().string().starts_with('.') || (entry.depth() > 2 && !is_fixed_module(path.generic_string())))
            entry.disable_recursion_pending();
        else if (entry->is_regular_file())
            files.push_back(path);
    }
    std::ranges::sort(files);
    return files;
}

} // namespace

bool is_themable(std::string_view name) {
    const auto is_in = [&](std::string_view folder) { return name.starts_with(folder); };
    return std::ranges::any_of(std::array{"html/", "site/", "epub/", "print/"}, is_in) && !is_module(name) &&
           !name.ends_with(".sha256");
}

bool is_released_module(std::string_view name) {
    if (name.starts_with("site/js/")) return embedded_file(stored_name(name)).has_value();
    return is_module(name) && contains(released_digests(), cat("  ", name, '\n'));
}

Theme::Theme(const Settings& settings, AssetResolver& resolver, Sources& sources, Diagnostics& diagnostics) {
    const auto load = [&](const std::string& path, const char* setting) -> std::optional<Own> {
        const auto file = resolver.locate(path, settings.place_of(setting), Problem::bad_setting, "file");
        if (!file) return std::nullopt;
        const Place place = load_source(sources, fs::proximate(*file), diagnostics);
        return Own{file->extension() == ".css" || setting == std::string_view("css")
                       ? gather_style_files(place, resolver, sources, diagnostics)
                       : std::string(sources[place.file].text()),
                   place};
    };
    for (const std::string& path : settings.css) {
        if (contains(path, "://"))
            diagnostics.add(Problem::outside_link, settings.place_of("css"),
                            "this style sheet is on the web, so it is left out", "save it beside the source");
        else if (const auto sheet = load(path, "css"))
            append(css_, '\n', sheet->text);
    }

    const auto folder = settings.theme.empty() ? std::nullopt
                                               : resolver.locate(settings.theme, settings.place_of("theme"),
                                                                 Problem::bad_setting, "theme");
    if (!folder) return;
    std::vector<std::string> names;
    for (const auto& [name, text] : embedded_files())
        if (is_themable(name)) names.emplace_back(name);
    std::vector<std::string> others;
    resolver.seek_below(*folder);
    for (const fs::path& path : files_below(*folder)) {
        const std::string name = path.generic_string();
        if (std::ranges::find(names, name) == names.end() && !is_module(name)) {
            others.push_back(name);
        } else if (auto own = load((*folder / path).string(), "theme"); own && !is_copy(stored_name(name), own->text)) {
            if (is_mustache(name)) check_template(*own);
            if (is_fixed_module(name))
                diagnostics.add(Problem::ignored, settings.place_of("theme"),
                                cat("the theme's ", quote(name), " cannot be replaced, so its changes have no effect"),
                                custom_advice);
            else
                own_.emplace(name, std::move(*own));
        }
    }
    report_modules(settings.place_of("theme"), diagnostics);
    for (const std::string& name : others) {
        if (resolver.has_found(*folder / name)) continue; // a style sheet names it
        const auto same_name =
            std::ranges::find_if(names, [&](const std::string& each) { return each.ends_with('/' + name); });
        diagnostics.add(Problem::unknown_template, settings.place_of("theme"),
                        cat("the theme's ", quote(name), " replaces no template, and is not used"),
                        Suggester(names).hint(same_name != names.end() ? *same_name : name,
                                              "`tabook new --theme DIR` shows all that can be replaced"));
    }
}

void Theme::report_modules(Place place, Diagnostics& diagnostics) const {
    std::vector<std::string> replaced;
    for (const auto& [name, own] : own_) {
        const std::string file = fs::path(name).filename().string();
        const auto imports_it = [&file](const auto& other) {
            return is_module(other.first) && contains(other.second.text, file);
        };
        if (is_released_module(name))
            replaced.push_back(name);
        else if (is_module(name) && std::ranges::none_of(own_, imports_it))
            diagnostics.add(Problem::unknown_template, place,
                            cat("the theme's ", quote(name), " is no module that can be replaced, and is not used"),
                            custom_advice);
    }
    if (!replaced.empty())
        diagnostics.add(Problem::ignored, place,
                        cat("the theme replaces ", join(replaced, ", "), ", so the site goes without later changes to ",
                            has_first_script() ? "the whole script" : "that part of its script"),
                        custom_advice);
    if (has_first_script() && own("site/custom.js") != nullptr)
        diagnostics.add(Problem::old_theme, place, "the script in site/js/ does not run site/custom.js",
                        "move your changes to site/custom.js, and delete site/js/");
}

bool Theme::has_first_script() const {
    return std::ranges::any_of(
        own_, [](const auto& own) { return own.first.starts_with("site/js/") && is_released_module(own.first); });
}

const Theme::Own* Theme::own(std::string_view name) const {
    const auto found = own_.find(name);
    return found == own_.end() ? nullptr : &found->second;
}

std::string_view Theme::file(std::string_view name) const {
    if (const Own* found = own(name)) return found->text;
    return embedded_file(name).value();
}

std::string Theme::style(std::string_view name) const {
    std::string css(file(name));
    if (own(name) != nullptr) return css;
    for (std::size_t at = css.find("/*"); at != npos; at = css.find("/*", at))
        css.erase(at, css.find("*/", at) + 2 - at);
    return css;
}

std::string Theme::style_sheet(std::string_view edition_style, const AssetAddress& address, bool offline) const {
    const std::string css = cat(style("html/book.css"), edition_style, css_);
    return with_addresses(offline ? without_outside_files(css) : with_imports_first(css), address);
}

} // namespace tabook
