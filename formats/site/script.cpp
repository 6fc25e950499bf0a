#include "formats/site/script.hpp"

#include "filter/base/text.hpp"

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

/// Appends a module after those that it imports. Each import and each comment takes whole lines.
void add_module(const Theme& theme, const std::string& name, std::set<std::string>& added, std::string& out) {
    if (!added.insert(name).second) return;
    std::string code;
    for (const std::string_view padded : split(theme.file("site/js/" + name), '\n')) {
        const std::string_view line = trim(padded);
        if (line.starts_with("import ")) {
            const std::size_t start = line.find("\"./") + 3;
            add_module(theme, std::string(line.substr(start, line.rfind('"') - start)), added, out);
        } else if (!line.empty() && !line.starts_with("//") && !line.starts_with('*') &&
                   !(line.starts_with("/**") && (line.ends_with("*/") || !contains(line, "*/")))) {
            append(code, line.substr(line.starts_with("export ") ? 7 : 0), '\n');
        }
    }
    out += code;
}

} // namespace

std::string to_json(const Values& values) { return replace_all(convert(values).dump(), "<", "\\u003c"); }

std::string site_script(const Theme& theme, const Values& book) {
    std::string script = cat("\"use strict\";\n{\nconst book = ", to_json(book), ";\n");
    std::set<std::string> added{"book.js"};
    add_module(theme, "main.js", added, script);
    return script + "}\n";
}

} // namespace tabook
