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

/// Appends a module after those that it imports.
void add_module(const Theme& theme, const fs::path& path, std::set<fs::path>& added, std::string& out) {
    if (!added.insert(path).second) return;
    const Theme::Own* own = theme.own(path.generic_string());
    const Module module =
        own != nullptr ? read_module(own->text, own->place) : read_module(theme.file(path.generic_string()), {});
    for (const std::string& name : module.imports)
        add_module(theme, (path.parent_path() / name).lexically_normal(), added, out);
    out += own != nullptr ? module.code : compacted(module.code);
}

} // namespace

std::string to_json(const Values& values) { return replace_all(convert(values).dump(), "<", "\\u003c"); }

std::string json_string(std::string_view text) { return replace_all(nlohmann::json(text).dump(), "<", "\\u003c"); }

std::string site_script(const Theme& theme, const Values& book, const ScriptParts& parts) {
    std::string script = cat("\"use strict\";\n{\nconst book = ", to_json(book), ";\n");
    const fs::path folder = theme.has_first_script() ? "site/js" : "site/script";
    std::set<fs::path> added{folder / "book.js"};
    add_module(theme, folder / "main.js", added, script);
    if (parts.secret_ways) add_module(theme, folder / "numbers.js", added, script);
    if (!parts.game.empty()) {
        added.insert(folder / "game/data.js");
        append(script, "const game = ", parts.game, ";\n");
        add_module(theme, folder / "game/main.js", added, script);
    }
    return script + "}\n";
}

} // namespace tabook
