#include "formats/site/script.hpp"

#include "filter/base/text.hpp"
#include "formats/site/module.hpp"

#include <nlohmann/json.hpp>

#include <set>

namespace tabook {
namespace {

nlohmann::json convert(const Values& values) {
    nlohmann::json object = nlohmann::json::object();
    for (const auto& [key, value] : values) {
        if (const auto* text = std::get_if<std::string>(&value)) object[key] = *text;
        if (const auto* flag = std::get_if<bool>(&value)) object[key] = *flag;
        if (const auto* inner = std::get_if<Values>(&value)) object[key] = convert(*inner);
        if (const auto* list = std::get_if<std::vector<Values>>(&value))
            for (const Values& item : *list) object[key].push_back(convert(item));
    }
    return object;
}

/// tabook's own modules keep each comment on lines of its own, and have no text that runs over two.
std::string without_layout(std::string_view code) {
    std::string out;
    for (const std::string_view padded : split(code, '\n')) {
        const std::string_view line = trim(padded);
        if (!line.empty() && !line.starts_with("//") && !line.starts_with('*') &&
            !(line.starts_with("/**") && (line.ends_with("*/") || !contains(line, "*/"))))
            append(out, line, '\n');
    }
    return out;
}

/// Appends a module after those that it imports.
void add_module(const Theme& theme, const fs::path& path, std::set<fs::path>& added, std::string& out) {
    if (!added.insert(path).second) return;
    const Theme::Own* own = theme.own(path.generic_string());
    const Module module = own != nullptr ? read_module(own->text, own->place)
                                         : read_module(without_layout(theme.file(path.generic_string())), {});
    for (const std::string& name : module.imports)
        add_module(theme, (path.parent_path() / name).lexically_normal(), added, out);
    out += module.code;
}

} // namespace

std::string to_json(const Values& values) { return replace_all(convert(values).dump(), "<", "\\u003c"); }

std::string site_script(const Theme& theme, const Values& book) {
    std::string script = cat("\"use strict\";\n{\nconst book = ", to_json(book), ";\n");
    const fs::path folder = theme.has_first_script() ? "site/js" : "site/script";
    std::set<fs::path> added{folder / "book.js"};
    add_module(theme, folder / "main.js", added, script);
    return script + "}\n";
}

} // namespace tabook
