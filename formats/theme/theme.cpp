#include "formats/theme/theme.hpp"

#include "filter/base/decode.hpp"
#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"
#include "templates/embedded.hpp"

#include <algorithm>

namespace tabook {
namespace {

bool is_mustache(std::string_view name) {
    return name == "print/style.css" || (!name.ends_with(".css") && !name.ends_with(".js"));
}

bool is_module(std::string_view name) {
    return (name.starts_with("site/script/") || name.starts_with("site/js/")) && name.ends_with(".js");
}

std::vector<fs::path> files_below(const fs::path& folder) {
    std::vector<fs::path> files;
    for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::recursive_directory_iterator(); ++entry) {
        if (entry->path().filename().string().starts_with('.') || entry.depth() > 2)
            entry.disable_recursion_pending();
        else if (entry->is_regular_file())
            files.push_back(entry->path().lexically_relative(folder));
    }
    std::ranges::sort(files);
    return files;
}

} // namespace

bool is_themable(std::string_view name) { return among(name.substr(0, name.find('/')), "html site epub print"); }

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
        } else if (auto own = load((*folder / path).string(), "theme"); own && own->text != embedded_file(name)) {
            if (is_mustache(name)) check_template(*own);
            own_.emplace(name, std::move(*own));
        }
    }
    if (has_first_script())
        diagnostics.add(Problem::ignored, settings.place_of("theme"),
                        "the theme changes site/js/, so the site keeps that first script, with its faults",
                        "to have today's, move your changes to site/script/, which `tabook new --theme` copies out");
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

bool Theme::has_first_script() const {
    // A module that only stands beside the others is no part of the script.
    return std::ranges::any_of(
        own_, [](const auto& own) { return own.first.starts_with("site/js/") && embedded_file(own.first); });
}

const Theme::Own* Theme::own(std::string_view name) const {
    const auto found = own_.find(name);
    return found == own_.end() ? nullptr : &found->second;
}

std::string_view Theme::file(std::string_view name) const {
    if (const Own* found = own(name)) return found->text;
    if (const auto built_in = embedded_file(name)) return *built_in;
    throw Refusal{{Problem::bad_template,
                   {},
                   cat("the theme imports ", name, ", which does not exist"),
                   "add the file, or remove the import"}};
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
    return with_addresses(offline                    ? without_outside_files(css)
                          : contains(css, "@import") ? with_imports_first(css)
                                                     : css,
                          address);
}

} // namespace tabook
