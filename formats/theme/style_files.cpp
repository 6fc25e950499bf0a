#include "formats/theme/style_files.hpp"

#include "filter/base/decode.hpp"
#include "filter/base/text.hpp"
#include "filter/model/address.hpp"

#include <set>

namespace tabook {
namespace {

/// Before an asset's index. It is a noncharacter, which no source holds.
constexpr std::string_view marker = "\uFDD0";

/// A `url(...)`, or a whole `@import` rule.
struct Reference {
    std::string_view whole;
    std::string_view address;
    bool imports = false;
    std::string_view media{};

    [[nodiscard]] bool is_inline() const {
        return address.starts_with('#') || address.starts_with("data:") || address.empty();
    }
};

std::size_t past(std::string_view css, std::string_view end, std::size_t from) {
    const std::size_t at = css.find(end, from);
    return at == npos ? css.size() : at + end.size();
}

std::size_t past_quoted(std::string_view css, std::size_t open) {
    for (std::size_t at = open + 1; at < css.size(); at += css[at] == '\\' ? 2 : 1)
        if (css[at] == css[open]) return at + 1;
    return css.size();
}

/// A sheet under what followed its `@import`: perhaps a layer, then what must be supported, then the media.
std::string under(std::string_view conditions, const std::string& css) {
    for (const std::string_view word : {"layer", "supports"}) {
        if (!conditions.starts_with(word)) continue;
        std::size_t end = word.size();
        for (int depth = 0; end < conditions.size() && (depth > 0 || conditions[end] == '('); ++end)
            depth += conditions[end] == '(' ? 1 : conditions[end] == ')' ? -1 : 0;
        std::string terms(conditions.substr(word.size(), end - word.size()));
        if (word == "layer") std::erase_if(terms, [](char c) { return c == '(' || c == ')'; });
        return cat('@', word, ' ', terms, " {\n", under(trim(conditions.substr(end)), css), "}");
    }
    return conditions.empty() ? css : cat("@media ", conditions, " {\n", css, "}");
}

/// Reads the `url(...)` or the quoted text at the start of `css`.
Reference read_address(std::string_view css) {
    const bool url = !css.starts_with('"') && !css.starts_with('\'');
    const std::size_t start = url ? std::min(css.find_first_not_of(" \t\n", 4), css.size()) : 0;
    const std::string_view mark = css.substr(start, 1);
    if (mark != "\"" && mark != "'") {
        const std::size_t end = past(css, ")", start);
        return {css.substr(0, end), trim(css.substr(start, std::max(end, start + 1) - start - 1))};
    }
    const std::size_t end = past_quoted(css, start);
    return {css.substr(0, url ? past(css, ")", end) : end),
            css.substr(start + 1, std::max(end, start + 2) - start - 2)};
}

/// In `image-set("a.png" 1x, "b.png" 2x)`, a text is an address.
bool follows_image_set(std::string_view before) {
    const std::string_view declaration = before.substr(before.find_last_of(";{}") + 1);
    return contains(declaration, "image-set(") && !trim(declaration).ends_with("type(");
}

/// The CSS with what `replace` gives for each reference.
std::string replace_references(std::string_view css, const std::function<std::string(const Reference&)>& replace) {
    std::string out;
    while (!css.empty()) {
        const auto begins = [&](std::string_view word) { return ascii_lower(css.substr(0, word.size())) == word; };
        const bool quoted = css[0] == '"' || css[0] == '\'';
        std::optional<Reference> found;
        std::size_t size = 1;
        if (css.starts_with("/*")) {
            size = past(css, "*/", 2);
        } else if (quoted ? follows_image_set(out) : (css[0] == 'u' || css[0] == 'U') && begins("url(")) {
            found = read_address(css);
        } else if (quoted) {
            size = past_quoted(css, 0);
        } else if (css[0] == '@' && begins("@namespace")) {
            size = past(css, ";", 0);
        } else if (css[0] == '@' && begins("@import")) {
            const Reference address = read_address(trim(css.substr(7)));
            const auto after = static_cast<std::size_t>(address.whole.end() - css.begin());
            const std::size_t end = past(css, ";", after);
            found = {css.substr(0, end), address.address, true,
                     trim(css.substr(after, std::max(end, after + 1) - after - 1))};
        }
        if (found) size = found->whole.size();
        out += found && !found->is_inline() ? replace(*found) : std::string(css.substr(0, size));
        css.remove_prefix(size);
    }
    return out;
}

struct Gatherer {
    AssetResolver& resolver;
    Sources& sources;
    Diagnostics& diagnostics;
    std::set<fs::path> imported{};

    std::string gather(Place whole) {
        const std::string_view css = sources[whole.file].text();
        return replace_references(css, [&](const Reference& reference) {
            const Place place = whole.part(offset_within(css, reference.address), reference.address.size());
            return replace(reference, place).value_or(std::string(reference.whole));
        });
    }

    std::optional<std::string> replace(const Reference& reference, Place place) {
        if (!scheme_of(reference.address).empty() || reference.address.starts_with('/')) {
            diagnostics.add(Problem::ignored, place, "this file is on the web, so the EPUB goes without it",
                            "save it beside the style sheet, and it travels with every edition");
            return std::nullopt;
        }
        const std::string path = percent_decode(reference.address.substr(0, reference.address.find_first_of("?#")));
        if (!reference.imports) {
            const std::string_view fragment =
                reference.address.substr(std::min(reference.address.find('#'), reference.address.size()));
            const auto asset = resolver.style_file(path, place);
            return asset ? std::optional(asset_url(*asset, path.ends_with(".svg") ? fragment : "")) : std::nullopt;
        }
        const auto file = resolver.locate(path, place, Problem::outside_link, "file");
        if (!file || file->extension() != ".css") return std::nullopt;
        if (imported.contains(*file)) return "";
        imported.insert(*file);
        return under(reference.media, gather(load_source(sources, fs::proximate(*file), diagnostics)));
    }
};

} // namespace

std::string gather_style_files(Place place, AssetResolver& resolver, Sources& sources, Diagnostics& diagnostics) {
    return Gatherer{resolver, sources, diagnostics}.gather(place);
}

std::string asset_url(std::size_t asset, std::string_view fragment) {
    return cat("url(\"", marker, asset, fragment, "\")");
}

std::string with_addresses(std::string_view css, const AssetAddress& address) {
    std::string out;
    for (std::size_t at = css.find(marker); at != npos; at = css.find(marker)) {
        const std::size_t digits = at + marker.size();
        const std::size_t end = css.find_first_not_of("0123456789", digits);
        append(out, css.substr(0, at),
               address(static_cast<std::size_t>(parse_integer(css.substr(digits, end - digits)).value())));
        css.remove_prefix(end);
    }
    return cat(out, css);
}

std::string with_imports_first(std::string_view css) {
    std::string imports;
    const std::string rest = replace_references(css, [&](const Reference& reference) {
        if (reference.imports) append(imports, reference.whole, '\n');
        return std::string(reference.imports ? "" : reference.whole);
    });
    return imports + rest;
}

std::string without_outside_files(std::string_view css) {
    return replace_references(css, [](const Reference& reference) {
        return std::string(reference.address.starts_with(marker) ? reference.whole : reference.imports ? "" : "none");
    });
}

} // namespace tabook
