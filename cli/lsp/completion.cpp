// What may be typed next. It goes by the text before the cursor, as a half-typed link or rule is in no index.
#include "cli/lsp/features.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

namespace tabook::lsp {
namespace {

/// The protocol's CompletionItemKinds.
enum class Icon { function = 3, variable = 6, property = 10, value = 12, keyword = 14, reference = 18 };

constexpr std::string_view verbs = "gain lose pay set roll let if else may must go note return choose say";
constexpr std::string_view amount_words = "roll round first all and or not min max";
constexpr std::string_view heading_words = ".victory .death .ending number= from= needs= apart= was=";
constexpr std::string_view classes = "only-site only-epub only-print not-site not-epub not-print prose";
constexpr std::string_view div_classes = "fight sheet box stats verse letter";
constexpr std::string_view sheet_keys = "scores items codewords talents points kinds rules each-section fight tables";

std::size_t start_of_name(std::string_view text) {
    while (is_name_character(last_code_point(text))) text.remove_suffix(utf8(last_code_point(text)).size());
    return text.size();
}

/// Whether the end of `text` lies in its front matter.
bool is_in_front_matter(std::string_view text) {
    return text.starts_with("---\n") && !contains(text.substr(3), "\n---") && !contains(text, "\n...\n");
}

class Completer {
  public:
    explicit Completer(const Query& query) : query_(query), cursor_(query.cursor()) {
        const std::string_view all = query.book.sources()[query.file].text().substr(0, cursor_.offset);
        start_ = start_of_name(all);
        text_ = all.substr(0, start_);
        line_ = text_.substr(text_.rfind('\n') + 1);
    }

    Json run() && {
        if (is_in_front_matter(text_))
            complete_front_matter();
        else
            complete_text();
        return {{"isIncomplete", false}, {"items", std::move(items_)}};
    }

  private:
    void offer(const std::string& label, Icon icon, const std::string& detail = "", std::string_view after = "") {
        if (range_.is_null()) range_ = query_.range(Place{cursor_.file}.part(start_, cursor_.offset - start_));
        items_.push_back({{"label", label},
                          {"kind", static_cast<int>(icon)},
                          {"detail", detail},
                          {"textEdit", {{"range", range_}, {"newText", cat(label, after)}}}});
    }

    void offer_words(std::string_view words, Icon icon, std::string_view after = "") {
        for (const std::string_view word : split_words(words)) offer(std::string(word), icon, "", after);
    }

    /// `closing` is added unless the line has it already.
    void offer_sections(std::string_view closing = "") {
        const std::string_view rest = query_.book.sources()[query_.file].text().substr(cursor_.offset);
        if (contains(rest.substr(0, rest.find_first_of("[(\n")), closing)) closing = "";
        for (const Mention& each : query_.book.definitions)
            if (each.kind == Mention::Kind::section)
                offer(each.name, Icon::reference, query_.book.number_of(each.name), closing);
    }

    /// With `prefix`, only the names that have it, and without it.
    void offer_names(std::initializer_list<Mention::Kind> kinds, std::string_view prefix = "",
                     std::string_view after = "") {
        std::set<std::string> names;
        for (const Mention& each : query_.book.definitions)
            if (std::ranges::count(kinds, each.kind) > 0 && each.name.starts_with(prefix))
                names.insert(each.name.substr(prefix.size()));
        for (const std::string& name : names)
            offer(name, *kinds.begin() == Mention::Kind::rule ? Icon::function : Icon::variable, "", after);
    }

    /// `before` is the rule as far as the name.
    void complete_rule(std::string_view before) {
        using enum Mention::Kind;
        const std::string_view step = trim(before.substr(before.rfind(';') + 1));
        if (step.empty()) {
            offer_words(verbs, Icon::keyword);
            offer_names({Mention::Kind::rule});
        } else if (among(step, "go note")) {
            offer_sections();
        } else if (step.ends_with("foe.")) {
            offer_names({entry, term}, "foe.");
        } else if (step.ends_with('.')) {
            offer_words("start", Icon::keyword);
        } else {
            offer_names({entry, kind, table, term});
            offer_words(amount_words, Icon::keyword);
        }
    }

    void complete_heading(std::string_view braces) {
        if (braces.ends_with("needs=")) return complete_rule("if");
        if (braces.ends_with('=') || braces.ends_with('"')) return offer_sections();
        start_ -= braces.ends_with('.') ? 1 : 0;
        offer_words(heading_words, Icon::property);
    }

    [[nodiscard]] bool is_in_fight() const {
        const std::size_t fence = text_.rfind("\n:::");
        return fence != npos && contains(text_.substr(fence, text_.find('\n', fence + 1) - fence), "fight");
    }

    void complete_braces(std::size_t open) {
        const std::string_view braces = line_.substr(open + 1);
        const bool has_words = line_.substr(0, open).ends_with(']');
        if (line_.starts_with('#')) return complete_heading(braces);
        if (trim(braces).starts_with('.') && braces.ends_with('.'))
            return offer_words(
                cat(classes, ' ', line_.starts_with(":::") ? cat(div_classes, " together market") : "number smallcaps"),
                Icon::property);
        if (has_words && line_.starts_with('[') && is_in_fight() && (braces.empty() || contains(braces, "=")))
            offer_names({Mention::Kind::entry, Mention::Kind::term}, "foe.", "=");
        if (items_.empty() || braces.empty()) complete_rule(braces);
    }

    void complete_text() {
        const std::size_t open = line_.rfind('{');
        if (open != npos && line_.find('}', open) == npos && !line_.substr(0, open).ends_with('\\'))
            return complete_braces(open);
        if (trim(line_) == ":::") return offer_words(cat(div_classes, ' ', classes), Icon::property);
        const bool is_picture = line_.ends_with("![") || line_.ends_with("\\[");
        for (const std::string_view opening : {"[", "](#", "](", "->", "-> "})
            if (line_.ends_with(opening) && !is_picture && (opening[0] != '-' || !contains(line_, "<!--")))
                return offer_sections(opening == "[" ? "]" : opening[0] == ']' ? ")" : "");
    }

    void complete_value(const Setting& setting) {
        if (among(setting.name, "start demo-until")) return offer_sections();
        if (setting.name == "lang") return offer_words("cs de en es fr it pl pt ru sv", Icon::value);
        if (setting.name == "papersize") return offer_words("a4 a5 letter 5x8in 6x9in", Icon::value);
        if (setting.value.empty()) return offer_words("true false", Icon::value);
        if (contains(setting.value, "|")) offer_words(replace_all(setting.value, "|", " "), Icon::value);
    }

    /// The key of the nearest line above that is indented less than `indent`.
    [[nodiscard]] std::string_view key_above(std::size_t indent) const {
        const std::vector<std::string_view> lines = split(text_, '\n');
        for (auto line = lines.rbegin() + 1; line != lines.rend(); ++line)
            if (line->find_first_not_of(' ') < indent && contains(*line, ":") && !trim(*line).starts_with('#'))
                return trim(line->substr(0, line->find(':')));
        return {};
    }

    void complete_sheet() {
        const std::size_t indent = std::min(line_.find_first_not_of(' '), line_.size());
        const std::string_view group = key_above(indent);
        const std::size_t colon = line_.rfind(':');
        const std::string_view key =
            colon == npos ? "" : line_.substr(0, colon).substr(start_of_name(line_.substr(0, colon)));
        const std::string_view value = line_.substr(colon + 1);
        const bool is_key =
            trim(value).empty() ? colon == npos : trim(value).ends_with('{') || trim(value).ends_with(',');
        const auto keys_of = [](rules::Variable::Kind kind) { return rules::traits_of(kind).keys; };
        if (is_key)
            return offer_words(group == "sheet"          ? sheet_keys
                               : group == "fight"        ? "foe round terms flee"
                               : group == "items"        ? keys_of(rules::Variable::Kind::item)
                               : key_above(3) == "rules" ? "do say with"
                                                         : keys_of(rules::Variable::Kind::score),
                               Icon::property, ": ");
        if (key == "zero") return offer_sections();
        if (key == "kind") return offer_names({Mention::Kind::kind});
        if (colon == npos ? trim(line_).starts_with('-') : among(key, "do use flee each-section"))
            complete_rule(value.substr(std::min(value.find_first_not_of(" -\""), value.size())));
    }

    void complete_front_matter() {
        if (line_.empty()) {
            for (const SettingGroup& group : setting_groups())
                for (const Setting& setting : group.settings)
                    offer(std::string(setting.name), Icon::property, replace_all(setting.help, "`", ""), ": ");
        } else if (line_.starts_with(' ')) {
            if (key_above(1) == "sheet") complete_sheet();
        } else if (const Setting* setting = find_setting(line_.substr(0, line_.find(':')))) {
            complete_value(*setting);
        }
    }

    const Query& query_;
    Place cursor_;
    std::size_t start_;     // of the name that is being typed
    std::string_view text_; // before that
    std::string_view line_; // likewise
    Json range_;
    Json items_ = Json::array();
};

} // namespace

Json completion(const Query& query) { return Completer(query).run(); }

} // namespace tabook::lsp
