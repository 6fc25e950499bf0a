// Chapbook's variables, modifiers and inserts: that part of `PassageReader`.
#include "filter/base/text.hpp"
#include "importers/twine/reader.hpp"
#include "importers/twine/scan.hpp"

#include <algorithm>
#include <array>

namespace tabook::twine {
namespace {

/// Of `label: 'Stay'`.
std::string_view property(const std::vector<std::string_view>& arguments, std::string_view name) {
    for (const std::string_view each : arguments)
        if (const std::size_t colon = each.find(':'); colon != npos && trim(each.substr(0, colon)) == name)
            return trim(each.substr(colon + 1));
    return {};
}

bool is_note(const std::string& modifier) {
    return among(modifier, "note nb n.b nb. n.b. todo fixme") || modifier == "note to myself";
}

bool is_modifier_line(std::string_view line) {
    return line.size() > 2 && line.starts_with('[') && line.ends_with(']') && line[1] != '[' && line.end()[-2] != ']' &&
           (line.size() > 4 || is_note(ascii_lower(line.substr(1, line.size() - 2))));
}

bool has_include(const Pieces& pieces) {
    bool found = false;
    each_piece(pieces, [&](const Piece& piece) { found = found || piece.kind == Kind::include; });
    return found;
}

} // namespace

/// `gold: 3`, or `gold (rich): 30`.
void PassageReader::add_variables(std::string_view lines) {
    for (const std::string_view line : split(lines, '\n')) {
        const std::size_t colon = line.find(':');
        if (colon == npos) {
            if (!trim(line).empty()) add({Kind::comment, std::string(line)});
            continue;
        }
        const std::string_view head = trim(line.substr(0, colon));
        const std::string_view name = trim(head.substr(0, head.find('(')));
        const Macro macro{.text = line, .label = cat(name, ':')};
        add_assignments(macro, {cat(name, " = ", line.substr(colon + 1))});
        if (Piece& piece = out_.back(); piece.kind == Kind::unknown) { // such as `bag.keys: 2`, which changes `bag`
            piece.value = unknown_value(line.substr(colon), format_);
            piece.value.parts.push_back({Op::variable, cat(name_at(name))});
        }
        if (name == head) continue;
        Piece arm = arm_of(expression_of(head.substr(name.size()), format_), just(std::move(out_.back())));
        arm.macro = macro.label;
        out_.back() = branches_of(std::move(arm));
    }
}

/// Text, with all the modifiers that stand between it and the text before.
void PassageReader::add_block(const std::vector<std::string_view>& modifiers, std::string_view text) {
    Pieces arms;
    std::string hidden;
    bool appends = false;
    bool answers = false;
    for (const std::string_view modifier : modifiers) {
        const std::string lower = ascii_lower(modifier);
        const std::string word(lower.substr(0, lower.find_first_of(" \t")));
        const std::string_view code = modifier.substr(word.size());
        const std::string source = cat('[', modifier, ']');
        const Macro macro{.text = source, .label = cat('[', word, ']')};
        if (lower == "else" || (among(word, "if unless ifalways ifnever") && !code.empty())) {
            answers = lower == "else" && modifiers.size() == 1 && last_branches_;
            const Expression condition = lower == "else"   ? last_condition_.value_or(Expression())
                                         : word.size() > 6 ? truth(word == "ifalways")
                                                           : expression_of(code, format_);
            arms.push_back(piece_of(Kind::arm, macro, among(word, "else unless") ? negated(condition) : condition));
            // An [else] uses the value that the condition had, where the book must ask it again.
            const bool repeatable = condition.count(Op::die) == 0 && condition.size() < largest_expression;
            last_condition_ = repeatable ? std::optional(arms.back().value) : std::nullopt;
        } else if (is_note(lower) || among(lower, "css javascript")) {
            hidden = source;
        } else if (lower == "append") {
            appends = true;
        } else if (!among(lower, "continue continued cont cont'd") && !among(word, "align after")) {
            add_unknown(macro, unknown_value(modifier, format_), just({.text = source}));
        }
    }
    if (arms.size() > deepest_nesting) refuse_deep(place_);
    Pieces body;
    if (!hidden.empty()) {
        body = just(piece_of(Kind::hidden, {.text = cat(hidden, ' ', text), .label = hidden}));
        if (ascii_lower(hidden) == "[javascript]") body[0].value = unknown_code(text, format_);
        if (is_note(ascii_lower(hidden.substr(1, hidden.size() - 2)))) body[0].body = read_apart(text, false);
    } else {
        body = read_apart(text, false);
    }
    if (has_include(body)) last_condition_.reset();
    if (answers) {
        arms[0].value = truth(true);
        arms[0].body = std::move(body);
        out_[*std::exchange(last_branches_, {})].body.push_back(std::move(arms[0]));
        return;
    }
    appends ? add_text(" ") : end_paragraph();
    for (auto arm = arms.rbegin(); arm != arms.rend(); ++arm) {
        arm->body = std::move(body);
        body = just(branches_of(std::move(*arm)));
    }
    add_all(std::move(body));
    if (arms.size() == 1) last_branches_ = out_.size() - 1;
}

/// Its variables stand above a line `--`, and each line in square brackets says how to take the text up to the next.
Pieces PassageReader::read_chapbook() {
    std::vector<std::string_view> dividers = split(rest_, '\n');
    std::erase_if(dividers, [](std::string_view line) { return line != "--"; });
    std::string_view text = rest_;
    if (!dividers.empty()) {
        add_variables({rest_.begin(), dividers[0].begin()});
        text = {dividers[0].end(), dividers.size() > 1 ? dividers[1].begin() : rest_.end()};
    }
    std::vector<std::string_view> modifiers;
    const char* start = text.data();
    const auto end_block = [&](const char* end) {
        if (const std::string_view block = trim({start, end}); !block.empty())
            add_block(std::exchange(modifiers, {}), block);
    };
    for (const std::string_view line : split(text, '\n')) {
        if (!is_modifier_line(line)) continue;
        end_block(line.data());
        std::ranges::copy(split_code(line.substr(1, line.size() - 2), ";"), std::back_inserter(modifiers));
        start = line.data() + line.size();
    }
    end_block(text.data() + text.size());
    if (!modifiers.empty()) add_block(modifiers, "");
    take(rest_.size());
    if (dividers.size() > 1) add_hidden("text after a second --", dividers[1].data(), just({Kind::comment}));
    return std::move(out_);
}

/// `{embed passage: 'Loft'}`
bool PassageReader::take_insert() {
    if (format_ != StoryFormat::chapbook || rest_[0] != '{' || name_at(rest_.substr(1)).empty()) return false;
    if (span("{", "}").empty()) return false;
    std::size_t end = 1;
    while (end < rest_.size() && rest_[end] != '}' && rest_[end] != '\n' && (end = string_end(rest_, end)) != npos)
        ++end;
    if (end >= rest_.size() || rest_[end] != '}') {
        note_unclosed();
        return false;
    }
    const std::string_view whole = rest_.substr(0, end + 1);
    const std::string_view name = whole.substr(1, whole.find_first_of(":,}") - 1);
    const std::size_t head = std::min(name.size() + 2, end);
    const Macro macro{whole, replace_all(ascii_lower(name), " ", ""), cat('{', name, '}'),
                      whole.substr(head, end - head)};
    const Arguments arguments = split_code(macro.arguments, ",");
    const std::string_view first = whole[head - 1] == ':' && !arguments.empty() ? arguments[0] : "";
    const std::string_view label = property(arguments, "label");
    const std::string_view passage = property(arguments, "passage");
    const std::string_view revealed = property(arguments, "text");
    const auto known = std::ranges::count_if(std::array{first, label, passage, revealed},
                                             [](std::string_view each) { return !each.empty(); });
    const bool understood = !in_label_ && (known == std::ssize(arguments) || macro.word == "embedimage");
    const std::string word = understood ? macro.word : "";
    const auto included = [&](std::string_view code) {
        return piece_of(Kind::include, macro, expression_of(code, format_));
    };
    if (among(word, "embedpassage embedpassagenamed") && !first.empty()) {
        add(included(first));
    } else if (word == "embedimage" && !first.empty()) {
        add(image_of(whole, unquoted(first), unquoted(property(arguments, "alt"))));
    } else if (word == "linkto" && !first.empty()) {
        add(link_to(label_of(label.empty() ? first : label), expression_of(first, format_), whole));
        out_.back().serial = ++dialect_.macros;
    } else if (word == "backlink") {
        add(link_back(macro, label_of(label.empty() ? "'Back'" : label), false));
    } else if (word == "reveallink" && !first.empty() &&
               (revealed.empty() ? !passage.empty() : !!string_in(revealed))) {
        Piece click = piece_of(Kind::click, macro);
        click.label = label_of(first);
        click.body = revealed.empty() ? just(included(passage)) : read_apart(unquoted(revealed), false);
        add(std::move(click));
    } else if (name.size() + 2 == whole.size() && !contains(name, " ")) {
        add(piece_of(Kind::print, macro));
    } else {
        // Chapbook shows braces as they stand, unless they name an insert.
        const bool prose =
            name.size() + 2 == whole.size() && !among(macro.word, "restartlink themeswitcher noambientsound backlink");
        add_unknown(macro, unknown_code(first, format_),
                    prose ? just({.text = std::string(whole)}) : shown_by(macro, arguments));
    }
    return take(whole.size());
}

} // namespace tabook::twine
