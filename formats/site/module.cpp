#include "formats/site/module.hpp"

#include "filter/base/diagnostic.hpp"
#include "filter/base/text.hpp"

#include <algorithm>

namespace tabook {
namespace {

bool is_name_part(char c) { return is_alnum(c) || c == '_' || c == '$' || static_cast<unsigned char>(c) >= 0x80; }

/// Whether a `/` after this code begins a regular expression, not a division.
bool expects_value(std::string_view before) {
    before = trim(before);
    std::size_t word = before.size();
    while (word > 0 && is_name_part(before[word - 1])) --word;
    if (word < before.size())
        return among(before.substr(word), "return typeof case in of void delete throw await yield else do");
    return before.empty() || !contains(")]\"", before.substr(before.size() - 1));
}

/// The code with spaces for its comments, and with `"` for all of its texts and regular expressions.
std::string skeleton(std::string_view code) {
    std::string out(code);
    std::vector<char> open; // `{` for a block, and a backtick for the `${` of a template
    const auto fill = [&](std::size_t from, std::size_t to, char with) {
        to = std::min(to, code.size());
        out.replace(from, to - from, to - from, with);
        return to - 1;
    };
    for (std::size_t at = 0; at < code.size(); ++at) {
        char c = code[at];
        if (is_name_part(c) || is_space(c)) continue;
        if (c == '{') open.push_back(c);
        if (c == '}' && !open.empty()) {
            c = open.back();
            open.pop_back();
        }
        if (code.substr(at).starts_with("//")) {
            at = fill(at, code.find('\n', at), ' ');
        } else if (code.substr(at).starts_with("/*")) {
            at = fill(at, std::min(code.find("*/", at + 2), code.size()) + 2, ' ');
        } else if (c == '"' || c == '\'' || c == '`' ||
                   (c == '/' && expects_value(std::string_view(out).substr(0, at)))) {
            std::size_t end = at + 1;
            for (bool in_class = false; end < code.size() && (code[end] != c || in_class); ++end) {
                if (c == '`' && code.substr(end).starts_with("${")) {
                    open.push_back('`');
                    ++end;
                    break;
                }
                if (c != '`' && code[end] == '\n') break;
                if (c == '/' && (code[end] == '[' || code[end] == ']')) in_class = code[end] == '[';
                if (code[end] == '\\') ++end;
            }
            at = fill(at, end + 1, '"');
        }
    }
    return out;
}

/// `const b = a;` for each `a as b`.
std::string aliases(std::string_view names) {
    std::string code;
    for (const std::string_view name : split(names, ','))
        if (const auto words = split_words(name); words.size() == 3 && words[0] != words[2])
            append(code, "const ", words[2], " = ", words[0], ";");
    return code;
}

/// `a` for each `a` or `a as b`.
std::vector<std::string> original_names(std::string_view list) {
    std::vector<std::string> names;
    for (const std::string_view name : split(list, ','))
        if (const auto words = split_words(name); !words.empty()) names.emplace_back(words[0]);
    return names;
}

/// The words and the single signs of a skeleton.
std::vector<std::string_view> tokens_of(std::string_view bare) {
    std::vector<std::string_view> tokens;
    for (std::size_t at = 0, end = 1; at < bare.size(); at = end++) {
        while (is_name_part(bare[at]) && end < bare.size() && is_name_part(bare[end])) ++end;
        if (!is_space(bare[at])) tokens.push_back(bare.substr(at, end - at));
    }
    return tokens;
}

std::set<std::string> declared_names(std::string_view code) {
    const std::string bare = skeleton(code);
    const auto tokens = tokens_of(bare);
    std::set<std::string> names;
    int depth = 0;
    bool in_pattern = false; // as in const { a, b: c } = d
    for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
        const std::string_view before = tokens[at - 1];
        const std::string_view after = tokens[at + 1];
        if (contains("({[", before)) ++depth;
        if (contains(")}]", before)) --depth;
        if (depth == 0) in_pattern = among(before, "const let var") && contains("{[", tokens[at]);
        const bool is_expression = at >= 2 && contains("=>?:|&", tokens[at - 2]); // as in const a = function b() {}
        const bool follows_keyword =
            among(before, "const let var") || (among(before, "function class") && !is_expression);
        const bool declared = in_pattern ? before != "=" && contains(",=}]", after)
                                         : depth == 0 && (follows_keyword || (before == "," && contains("=,;", after)));
        if (declared && is_name_part(tokens[at][0])) names.emplace(tokens[at]);
    }
    return names;
}

} // namespace

std::string compacted(std::string_view code) {
    const std::string bare = skeleton(code);
    std::string out;
    bool spaced = false;
    for (std::size_t at = 0; at < code.size(); ++at) {
        const char c = bare[at];
        if (!is_space(c) && spaced && !out.empty() &&
            ((is_name_part(c) && is_name_part(out.back())) || (c == out.back() && (c == '+' || c == '-'))))
            out += ' ';
        spaced = is_space(c);
        if (!spaced) out += code[at];
    }
    return out + '\n';
}

Module read_module(std::string_view code, Place place) {
    const std::string bare = skeleton(code);
    Module module;
    std::size_t copied = 0;
    for (std::size_t at = bare.find("port", 2); at != npos; at = bare.find("port", at + 1)) {
        const std::size_t start = at - 2;
        const std::size_t next = bare.find_first_not_of(" \t\n", at + 4);
        const std::string_view before = trim(std::string_view(bare).substr(0, start));
        const bool statement =
            before.empty() || before.ends_with(';') || before.ends_with('}') || bare[start - 1] == '\n';
        const std::string_view keyword = std::string_view(bare).substr(start, 6);
        if (!among(keyword, "import export") || start < copied || !statement || next == npos ||
            is_name_part(bare[at + 4]) || contains("(.:,=", bare.substr(next, 1)))
            continue;
        const bool listed = bare[next] == '{';
        const bool declares = keyword == "export" && is_alpha(bare[next]) && bare.compare(next, 7, "default") != 0;
        if (!listed && !declares && bare[next] != '"')
            throw Refusal{{Problem::bad_template, place.part(start, 6),
                           cat("this ", keyword, " cannot be joined into the site's one script"),
                           "name what you import and export, as in import { say } from \"./page.js\";"}};
        module.code += code.substr(copied, start - copied);
        copied = listed ? std::min(bare.find('}', next), bare.size() - 1) + 1 : next;
        if (declares) continue;
        const auto list = listed ? std::string_view(bare).substr(next + 1, copied - next - 2) : std::string_view();
        module.code += aliases(list);
        const std::size_t open = bare.find_first_not_of(" \t\nfrom", copied);
        if (open != npos && bare[open] == '"') {
            copied = std::min(bare.find_first_not_of('"', open), bare.size());
            module.imports.push_back(
                {std::string(code.substr(open + 1, copied - open - 2)), original_names(list), place.part(start, 6)});
        }
        for (const char end : {';', '\n'})
            if (copied < bare.size() && bare[copied] == end) ++copied;
    }
    append(module.code, code.substr(copied), code.ends_with('\n') ? "" : "\n");
    module.names = declared_names(module.code);
    return module;
}

} // namespace tabook
