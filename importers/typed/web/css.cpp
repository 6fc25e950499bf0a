#include "importers/typed/web/css.hpp"

#include "filter/base/text.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

namespace tabook {
namespace {

constexpr std::string_view telling_properties =
    "display visibility opacity mso-hide color text-indent left font font-size font-style font-weight font-variant "
    "font-family text-decoration vertical-align white-space list-style list-style-type content";

std::string without_css_comments(std::string_view css) {
    std::string rest;
    for (std::size_t open = css.find("/*"); open != npos; open = css.find("/*")) {
        rest += css.substr(0, open);
        css.remove_prefix(std::min(css.find("*/", open + 2), css.size() - 2) + 2);
    }
    return replace_all(replace_all(rest += css, "<!--", " "), "-->", " ");
}

/// The next of these signs that is not in quotation marks; or the text's end.
std::size_t find_unquoted(std::string_view css, std::string_view signs, std::size_t at) {
    for (char open = 0; at < css.size(); ++at) {
        if (open == 0 && signs.find(css[at]) != npos) break;
        if (css[at] == '\\')
            ++at;
        else if (open == 0 ? css[at] == '"' || css[at] == '\'' : css[at] == open || css[at] == '\n')
            open = open == 0 ? css[at] : '\0';
    }
    return std::min(at, css.size());
}

std::string unquoted(std::string_view text) { return replace_all(replace_all(trim(text), "\"", ""), "'", ""); }

Pairs declarations_of(std::string_view body) {
    Pairs all;
    for (std::size_t start = 0, end = 0; start < body.size(); start = end + 1) {
        end = find_unquoted(body, ";", start);
        const std::string_view each = body.substr(start, end - start);
        const std::string property = ascii_lower(trim(each.substr(0, each.find(':'))));
        if (contains(each, ":") && among(property, telling_properties))
            all.emplace_back(property, ascii_lower(trim(each.substr(each.find(':') + 1))));
    }
    return all;
}

/// Empty if it asks more than tags, classes and attributes, and what stands within what.
std::vector<StyleSheet::Compound> selector_of(std::string_view text) {
    std::vector<StyleSheet::Compound> selector(1);
    const auto take = [&](std::size_t most) {
        const std::string_view taken = text.substr(0, most);
        text.remove_prefix(taken.size());
        return taken;
    };
    const auto take_name = [&] { return std::string(take(text.find_first_of(" \t\n.#[:>+~("))); };
    for (text = trim(text); !text.empty();) {
        StyleSheet::Compound& last = selector.back();
        const char sign = text[0];
        if (is_space(sign) || sign == '>') {
            selector.push_back({.child = contains(take(text.find_first_not_of(" \t\n>")), ">")});
        } else if (sign == '[' && contains(text, "]")) {
            const std::string_view test = take(text.find(']') + 1).substr(1);
            const std::size_t end = test.find_first_of("=]");
            std::string key = replace_all(replace_all(ascii_lower(trim(test.substr(0, end))), "|", ":"), "\\", "");
            if (key.ends_with('~')) key.pop_back();
            if (key.find_first_of("^$*") != npos) return {};
            last.attributes.emplace_back(key, std::nullopt);
            if (test[end] == '=')
                last.attributes.back().second = unquoted(test.substr(end + 1, test.find(']') - end - 1));
        } else if (sign == '.' || sign == '#' || sign == ':') {
            text.remove_prefix(1);
            const std::string name = take_name();
            if (sign == '.') last.classes.push_back(name);
            if (sign == '#') last.attributes.emplace_back("id", name);
            // What shows when a link leads to it is there for readers.
            if (sign == ':' && name != "target") return {};
            if (sign == ':') last.attributes.emplace_back("id", std::nullopt);
        } else if (last.tag = ascii_lower(take_name()); last.tag.empty()) {
            return {};
        }
    }
    return selector;
}

bool fits(const StyleSheet::Compound& compound, Xml element) {
    const auto has_word = [&](const std::string& key, const std::string& word) {
        return element[key] == word || among(word, single_spaced(element[key]));
    };
    return (compound.tag.empty() || compound.tag == "*" || compound.tag == element.name()) &&
           std::ranges::all_of(compound.classes, [&](const std::string& name) { return has_word("class", name); }) &&
           std::ranges::all_of(compound.attributes, [&](const auto& test) {
               return test.second ? has_word(test.first, *test.second) : element.has(test.first);
           });
}

/// Each part takes the nearest ancestor that fits it.
bool selects(const std::vector<StyleSheet::Compound>& selector, Xml element) {
    for (std::size_t i = selector.size(); i-- > 0; element = element.parent()) {
        const bool further = i + 1 < selector.size() && !selector[i + 1].child;
        while (further && !element.name().empty() && !fits(selector[i], element)) element = element.parent();
        if (element.name().empty() || !fits(selector[i], element)) return false;
    }
    return true;
}

/// Whether an at-rule's block holds rules that count on an ordinary screen.
bool counts_on_screen(const std::string& rule) {
    if (!rule.starts_with("@media")) return rule.starts_with("@supports") || rule.starts_with("@layer");
    return !contains(rule, "max-") && !contains(rule, "prefers-") && !contains(rule, "not ") &&
           (contains(rule, "screen") || contains(rule, "all") || contains(rule, "min-"));
}

} // namespace

StyleSheet::StyleSheet(std::string_view text, Losses& losses) {
    const std::string whole = without_css_comments(text);
    const std::string_view css = whole;
    for (std::size_t at = 0; at < css.size();) {
        const std::size_t stop = find_unquoted(css, "{};", at);
        const std::string_view head = trim(css.substr(at, stop - at));
        at = stop + 1;
        if (head.starts_with("@import")) {
            const std::size_t open = std::min(head.find_first_of("(\"'"), head.size() - 1);
            imports_.push_back(unquoted(head.substr(open + 1, head.find_first_of(") ", open + 2) - open - 1)));
        }
        if (stop == css.size() || css[stop] != '{' || counts_on_screen(ascii_lower(head))) continue;
        for (int depth = 1; depth > 0 && at < css.size(); ++at) {
            at = find_unquoted(css, "{}", at);
            depth += at < css.size() && css[at] == '{' ? 1 : -1;
        }
        if (!head.starts_with('@')) add_rules(head, css.substr(stop + 1, at - stop - 2), losses);
    }
}

void StyleSheet::add_rules(std::string_view selectors, std::string_view body, Losses& losses) {
    const auto declarations = std::make_shared<const Pairs>(declarations_of(body));
    if (declarations->empty()) return;
    const std::string* content = find_value(*declarations, "content");
    if (content != nullptr && !among(*content, "none normal") && !contains(*content, "\\") &&
        std::ranges::any_of(*content, is_alnum))
        losses.doubt("a style that adds words or numbers to the text, " + quote(*content), "they are not in the book");
    for (const std::string_view text : split(selectors, ',')) {
        std::vector<Compound> selector = selector_of(text);
        if (selector.empty() && content == nullptr && !contains(text, "::") &&
            is_hidden_by({declarations->begin(), declarations->end()}))
            losses.doubt("a style that hides text in a way that tabook cannot follow, " + quote(trim(text)),
                         "that text is in the book; delete it, if readers are not to see it");
        if (selector.empty()) continue;
        int specificity = 0;
        for (const Compound& each : selector) {
            specificity += (each.tag.empty() || each.tag == "*" ? 0 : 1) + 100 * static_cast<int>(each.classes.size());
            for (const auto& [key, value] : each.attributes) specificity += key == "id" && value ? 10'000 : 100;
            specificity = std::min(specificity, 1'000'000);
        }
        const Compound& last = selector.back();
        std::string key = last.classes.empty() ? (last.tag.empty() ? "*" : last.tag) : '.' + last.classes[0];
        for (const auto& [attribute, value] : last.attributes)
            if (attribute == "id" && value) key = '#' + *value;
        rules_.emplace(key, CssRule{std::move(selector), specificity, rules_.size(), declarations});
    }
}

CssStyle StyleSheet::style_of(Xml element, const std::vector<const StyleSheet*>& sheets) {
    std::vector<std::string> keys{"*", std::string(element.name()), '#' + element["id"]};
    const std::string classes = element["class"];
    for (const std::string_view name : split_words(classes)) keys.push_back(cat('.', name));
    std::map<std::tuple<int, std::size_t, std::size_t>, const Pairs*> ranked;
    for (std::size_t i = 0; i < sheets.size(); ++i)
        for (const std::string& key : keys)
            for (auto [each, end] = sheets[i]->rules_.equal_range(key); each != end; ++each)
                if (const CssRule& rule = each->second; selects(rule.selector, element))
                    ranked.emplace(std::tuple(rule.specificity, i, rule.order), rule.declarations.get());
    const Pairs own = declarations_of(element["style"]);
    ranked.emplace(std::tuple(std::numeric_limits<int>::max(), 0, 0), &own);
    CssStyle style;
    for (const bool important : {false, true})
        for (const auto& [rank, declarations] : ranked)
            for (const auto& [property, value] : *declarations)
                if (contains(value, "!") == important) style[property] = unquoted(value.substr(0, value.find('!')));
    return style;
}

std::string css_value(const CssStyle& style, const char* property) {
    return style.contains(property) ? style.at(property) : "";
}

bool is_hidden_by(const CssStyle& style) {
    constexpr double off_the_screen = 700; // points
    const auto value = [&](const char* property) { return css_value(style, property); };
    const auto pushes_out = [&](const std::string& length) {
        return length.starts_with('-') && parse_length(length.substr(1)).value_or(0) > off_the_screen;
    };
    return value("display") == "none" || among(value("visibility"), "hidden collapse") || value("mso-hide") == "all" ||
           parse_decimal(value("opacity")) == 0 || parse_length(value("font-size"), "px") == 0 ||
           value("color") == "transparent" || pushes_out(value("text-indent")) || pushes_out(value("left"));
}

} // namespace tabook
