#include "formats/site/script.hpp"

#include "filter/base/text.hpp"
#include "formats/site/module.hpp"
#include "formats/theme/stored_name.hpp"
#include "templates/embedded.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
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

/// Gathers the modules of one script, each after those that it imports, and joins them.
class Linker {
  public:
    explicit Linker(const Job& job) : job_(job) {}

    /// Stands in for a module, by declaring its one name.
    void define(const fs::path& path, const std::string& name, std::string_view json) {
        seen_.emplace(path, own_module(path, false) != nullptr);
        pieces_.push_back({path, {.code = cat("const ", name, " = ", json, ";\n"), .names = {name}}});
    }

    /// `themes_import` is the statement that asks for it, if that is in one of the theme's modules.
    void add(const fs::path& path, const Import* themes_import = nullptr) {
        const std::string name = path.generic_string();
        const Theme::Own* own = own_module(path, themes_import != nullptr);
        const auto built_in = embedded_file(stored_name(name));
        if (themes_import != nullptr && own == nullptr && !(is_released_module(name) && built_in))
            throw Refusal{{Problem::bad_template, themes_import->place,
                           cat("the theme imports ", name, ", which it does not have"),
                           "add the file, or remove the import"}};
        if (seen_.contains({path, own != nullptr})) return;
        seen_.emplace(path, own != nullptr);
        Module module = own != nullptr ? read_module(own->text, own->place) : read_module(built_in.value(), {});
        for (const Import& import : module.imports) add(beside(path, import), own != nullptr ? &import : nullptr);
        if (own == nullptr) module.code = compacted(module.code);
        pieces_.push_back({path, std::move(module), own != nullptr});
    }

    [[nodiscard]] std::string script() const {
        std::set<std::string> built_in;
        for (const Piece& piece : pieces_)
            if (!piece.themed) built_in.insert(piece.module.names.begin(), piece.module.names.end());
        check_imports(built_in);
        std::string script = "\"use strict\";\n{\n";
        for (const Piece& piece : pieces_)
            script += piece.themed ? clear_of(built_in, piece.module) : piece.module.code;
        return script + "}\n";
    }

  private:
    struct Piece {
        fs::path path;
        Module module;
        bool themed = false;
    };

    static fs::path beside(const fs::path& path, const Import& import) {
        return (path.parent_path() / import.path).lexically_normal();
    }

    /// A theme's own helper may bear the name of a module that tabook has added since. Each side then gets its own.
    [[nodiscard]] const Theme::Own* own_module(const fs::path& path, bool for_theme) const {
        return for_theme || is_released_module(path.generic_string()) ? job_.theme.own(path.generic_string()) : nullptr;
    }

    /// A theme's module may declare a name that tabook has taken since. It then gets a scope, and shares only the rest.
    static std::string clear_of(const std::set<std::string>& taken, const Module& module) {
        std::vector<std::string> free;
        std::ranges::set_difference(module.names, taken, std::back_inserter(free));
        if (free.size() == module.names.size()) return module.code;
        const std::string names = join(free, ", ");
        return cat("const {", names, "} = (() => {\n", module.code, "return {", names, "};\n})();\n");
    }

    /// Finds what would fail only in a reader's browser: an import of a name that is missing, or that `clear_of` hides.
    void check_imports(const std::set<std::string>& built_in) const {
        const auto is_given = [&](const fs::path& source, const std::string& name) {
            const auto declares = [&](const Piece& piece) { return piece.themed && piece.module.names.contains(name); };
            if (!built_in.contains(name)) return std::ranges::any_of(pieces_, declares);
            return std::ranges::none_of(pieces_,
                                        [&](const Piece& piece) { return piece.path == source && declares(piece); });
        };
        for (const Piece& piece : pieces_)
            for (const Import& import : piece.module.imports)
                for (const std::string& name : import.names)
                    if (const fs::path source = beside(piece.path, import); !is_given(source, name))
                        job_.diagnostics.add(
                            Problem::old_theme, piece.themed ? import.place : job_.book.settings.place_of("theme"),
                            cat("the site may not work, as ", piece.path.generic_string(), " cannot get ", quote(name),
                                " from ", source.generic_string()),
                            built_in.contains(name) ? "tabook's script has that name too, so choose another"
                                                    : "move your changes to site/custom.js, and delete the module");
    }

    const Job& job_;
    std::set<std::pair<fs::path, bool>> seen_; // with whether it is the theme's
    std::vector<Piece> pieces_;
};

} // namespace

std::string to_json(const Values& values) { return replace_all(convert(values).dump(), "<", "\\u003c"); }

std::string site_script(const Job& job, const Values& book, const ScriptParts& parts) {
    const bool first = job.theme.has_first_script();
    const fs::path folder = first ? "site/js" : "site/script";
    Linker linker(job);
    linker.define(folder / "book.js", "book", to_json(book));
    // It loads custom.js, which must run whichever modules the theme replaces.
    if (!first && job.theme.own("site/custom.js") != nullptr) linker.add(folder / "events.js");
    linker.add(folder / "main.js");
    if (parts.secret_ways) linker.add(folder / "numbers.js");
    if (!parts.game.empty()) {
        linker.define(folder / "game/data.js", "game", parts.game);
        linker.add(folder / "game/main.js");
    }
    if (parts.comments) linker.add(folder / "playtest.js");
    return linker.script();
}

} // namespace tabook
