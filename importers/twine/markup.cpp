// A passage's text and its markup: that part of `PassageReader`.
#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "importers/twine/reader.hpp"
#include "importers/twine/scan.hpp"

#include <algorithm>

namespace tabook::twine {

using Marker = Draft::Marker;

void PassageReader::refuse_deep(Place place) {
    refuse_size(place, cat("this passage nests hooks, macros or elements more than ", deepest_nesting, " deep"),
                "see that each is closed, or split the passage");
}

Pieces PassageReader::read_passage(const TwinePassage& passage, Dialect& dialect) {
    PassageReader reader(trim(passage.text), dialect, passage.place);
    reader.collapsing_ = reader.wiki_ && among("nobr", passage.tags) ? 1 : 0;
    Pieces pieces = dialect.format == StoryFormat::chapbook ? reader.read_chapbook() : reader.read_until();
    // One hook can have many changers, and each can become a div. The book needs a few levels of its own.
    constexpr std::size_t spare_levels = 10;
    if (height_of(pieces) + spare_levels > limits::nesting) refuse_deep(passage.place);
    return pieces;
}

Pieces PassageReader::read_until(const std::function<bool()>& closes) {
    if (++depth_ > deepest_nesting) refuse_deep(place_);
    Pieces outer = std::exchange(out_, {});
    const auto state = std::tuple(emphasis_, open_, collapsing_, std::exchange(last_branches_, {}));
    line_start_ = !in_label_;
    while (!rest_.empty() && !(closes && closes()))
        if (!(line_start_ && take_marker()) && !take_aside() && !take_link() && !take_sugarcube_macro() &&
            !take_harlowe_macro() && !take_insert() && !take_variable() && !take_hook() && !take_tag() &&
            !take_styled() && !take_cell() && !take_emphasis() && !take_entity())
            take_characters();
    std::tie(emphasis_, open_, collapsing_, last_branches_) = state;
    --depth_;
    return std::exchange(out_, std::move(outer));
}

Pieces PassageReader::read_apart(std::string_view text, bool label) {
    PassageReader reader(text, dialect_, place_);
    reader.depth_ = depth_;
    reader.emphasis_ = emphasis_;
    reader.in_label_ = label || in_label_;
    return reader.read_until();
}

void PassageReader::add(Piece piece) {
    constexpr std::size_t most = limits::markup / 2;
    if (++dialect_.pieces > most)
        refuse_size(place_, cat("the story has more than ", count_of(most, "piece"), " of text and markup"),
                    "split it");
    const bool plain_link = harlowe_ && piece.kind == Kind::click && is_written_link(piece.text);
    if (!piece.is_prose() && !plain_link) last_branches_.reset();
    out_.push_back(std::move(piece));
}

void PassageReader::add_all(Pieces pieces) {
    last_branches_.reset();
    append_pieces(out_, std::move(pieces));
}

void PassageReader::add_text(std::string_view text) {
    if (out_.empty() || out_.back().kind != Kind::text || out_.back().emphasis != emphasis_)
        add({.emphasis = emphasis_});
    out_.back().text += text;
}

void PassageReader::add_marker(Marker marker, int level) {
    add({.kind = Kind::marker, .marker = marker, .level = level});
}

void PassageReader::end_paragraph() {
    add({Kind::line_end});
    add({Kind::line_end});
}

Piece PassageReader::piece_of(Kind kind, const Macro& macro, Expression value) {
    return {.kind = kind,
            .text = std::string(macro.text),
            .macro = macro.label,
            .value = std::move(value),
            .emphasis = emphasis_,
            .serial = ++dialect_.macros};
}

void PassageReader::add_unknown(const Macro& macro, Expression code, Pieces body) {
    Piece piece = piece_of(Kind::unknown, macro, std::move(code));
    piece.body = std::move(body);
    piece.elsewhere = among(macro.word, wiki_ ? "replace append prepend" : "alert dialog confirm");
    add(std::move(piece));
}

void PassageReader::add_hidden(std::string label, const char* start, Pieces body) {
    Piece piece = piece_of(Kind::hidden, {.text = {start, rest_.data()}, .label = std::move(label)});
    if (body.empty()) piece.value = unknown_code(piece.text, format_);
    piece.body = std::move(body);
    add(std::move(piece));
}

void PassageReader::add_assignments(const Macro& macro, const Arguments& statements) {
    const std::size_t serial = ++dialect_.macros;
    for (const std::string_view statement : statements) {
        auto assignment = assignment_of(statement, format_);
        Piece piece = assignment ? setting(assignment->variable, std::move(assignment->value))
                                 : Piece{.kind = Kind::unknown, .value = unknown_code(statement, format_)};
        piece.text = statements.size() == 1 ? macro.text : statement;
        piece.macro = macro.label;
        piece.serial = serial;
        add(std::move(piece));
    }
}

void PassageReader::note_unclosed() {
    if (++unclosed_ > deepest_nesting)
        refuse_size(place_, cat("this passage has more than ", deepest_nesting, " macros or tags that never end"),
                    "close them, or write them as verbatim text");
}

/// What begins here with `open`, up to and with its `close`; or nothing. No stretch is searched twice for one mark.
std::string_view PassageReader::span(std::string_view open, std::string_view close) {
    if (!rest_.starts_with(open)) return {};
    const auto [known, fresh] = closings_.try_emplace(std::string(close));
    if (fresh || (known->second != nullptr && known->second < rest_.data() + open.size())) {
        const std::size_t end = rest_.find(close, open.size());
        known->second = end == npos ? nullptr : rest_.data() + end;
    }
    return known->second == nullptr ? std::string_view{} : std::string_view(rest_.data(), known->second + close.size());
}

bool PassageReader::take(std::size_t size) {
    if (size == 0) return false;
    previous_ = rest_[size - 1];
    rest_.remove_prefix(size);
    line_start_ = false;
    return true;
}

/// One that is printed by standing in the text; or Snowman's script.
bool PassageReader::take_variable() {
    if (const std::string_view script = format_ == StoryFormat::markdown ? span("<%", "%>") : ""; !script.empty()) {
        add_unknown({.text = script, .label = "<% %>"}, {});
        return take(script.size());
    }
    const bool temporary = rest_[0] == '_' && !is_alnum(previous_) && previous_ != '_';
    if (markdown_ || !(rest_[0] == '$' || temporary) || rest_.size() < 2 || !is_alpha(rest_[1])) return false;
    std::string_view name = rest_.substr(0, 1 + name_at(rest_.substr(1), wiki_ ? "." : "").size());
    while (name.ends_with('.')) name.remove_suffix(1);
    const std::string_view after = rest_.substr(name.size());
    if (wiki_ && after.size() > 2 && after[0] == '[' && is_digit(after[1]) && after[2] == ']')
        name = rest_.substr(0, name.size() + 3);
    // SugarCube leaves the name of one that has no value as it stands.
    if (wiki_ && !dialect_.names_in_code.contains(name_at(name.substr(1)))) return false;
    Piece piece = piece_of(Kind::print, {.text = name, .label = std::string(name)}, expression_of(name, format_));
    take(name.size());
    // In Harlowe it may hold a changer, or say whether the hook after it shows.
    const std::string_view before = rest_;
    rest_.remove_prefix(harlowe_ ? std::min(rest_.find_first_not_of(" \t\n"), rest_.size()) : 0);
    const bool links = rest_.starts_with("[[") && !rest_.starts_with("[[[");
    auto hook = harlowe_ && !links && !in_label_ ? read_hook(true) : std::nullopt;
    if (!hook) {
        rest_ = before;
        add(std::move(piece));
    } else if (hook->hidden) {
        add_hidden("a hidden hook", name.data(), std::move(hook->body));
    } else {
        piece.kind = Kind::arm;
        piece.body = std::move(hook->body);
        add_arm(std::move(piece), false);
    }
    return true;
}

bool PassageReader::take_marker() {
    const std::size_t indent = wiki_ ? 0 : std::min(rest_.find_first_not_of(" \t"), rest_.size());
    const std::string_view text = rest_.substr(indent);
    if (text.empty() || collapsing_ > 0 || tables_ > 0) return false;
    const std::size_t run = std::min(text.find_first_not_of(text[0]), text.size());
    const auto fills_line = [&](std::string_view signs) {
        const std::size_t end = std::min(text.find_first_not_of(signs), text.size());
        return end >= 3 && (end == text.size() || text[end] == '\n') ? end : 0;
    };
    const auto begin = [&](Marker marker, std::size_t size) {
        add_marker(marker, static_cast<int>(std::min<std::size_t>(run, deepest_heading)));
        return take(indent + size);
    };
    // Harlowe's arrows align what follows, and its bars set it in columns.
    if (const std::string_view arrows = text.substr(0, fills_line("=<>|"));
        harlowe_ && contains(arrows, "=") && arrows.find_first_not_of('=') != npos)
        return take(indent + arrows.size());
    if (contains("-*_", text.substr(0, 1)) && fills_line(text.substr(0, 1)) > 0) {
        add({Kind::scene_break});
        return take(indent + run);
    }
    if (const std::string_view line = text[0] == '|' && !harlowe_ ? trim(text.substr(0, text.find('\n'))) : "";
        line.size() > 2 && line.ends_with('|')) {
        if (fills_line("|-: ") > 0) return line_start_ = take(std::min(indent + fills_line("|-: ") + 1, rest_.size()));
        in_row_ = true;
        add_marker(Marker::row);
        line_start_ = false;
        return true;
    }
    const bool spaced = text.substr(run).starts_with(' ');
    if (text[0] == (wiki_ ? '!' : '#') && run <= deepest_heading && (spaced || !markdown_))
        return begin(Marker::heading, run);
    const std::size_t digits = text.find_first_not_of("0123456789");
    const bool numbered = digits != 0 && digits != npos && text.substr(digits).starts_with(". ");
    if (numbered && !wiki_ && (!harlowe_ || text.starts_with("0."))) return begin(Marker::number, digits + 2);
    if (text[0] == '>' && !harlowe_ && (spaced || !wiki_)) {
        const std::string_view quoted = text.substr(run + (spaced ? 1 : 0));
        return begin(quoted.starts_with('[') || quoted.starts_with('{') ? Marker::bullet : Marker::quote, run);
    }
    const std::string_view bullets = wiki_ ? "*#" : harlowe_ ? "*" : "*-";
    return spaced && contains(bullets, text.substr(0, 1)) &&
           begin(text[0] == '#' ? Marker::number : Marker::bullet, run);
}

/// `|!Item|!Cost|`
bool PassageReader::take_cell() {
    if (!in_row_ || rest_[0] != '|') return false;
    const std::size_t next = rest_.find_first_not_of(' ', 1);
    if (next != npos && rest_[next] != '\n') add({Kind::cell});
    return take(wiki_ && rest_.starts_with("|!") ? 2 : 1);
}

/// Comments and verbatim text.
bool PassageReader::take_aside() {
    const auto take_between = [&](std::string_view open, std::string_view close, Kind kind) {
        const std::string_view whole = span(open, close);
        if (whole.empty()) return false;
        const std::string_view inside = whole.substr(open.size(), whole.size() - open.size() - close.size());
        const bool block = kind == Kind::code && !in_label_ && previous_ == '\n' && inside.ends_with('\n');
        add({.kind = block ? Kind::code_block : kind,
             .text = std::string(block ? inside.substr(inside.find('\n') + 1) : inside),
             .emphasis = emphasis_});
        return take(whole.size());
    };
    if (take_between("<!--", "-->", Kind::comment)) return true;
    if (wiki_)
        return take_between("/*", "*/", Kind::comment) || take_between("/%", "%/", Kind::comment) ||
               take_between(R"(""")", R"(""")", Kind::text) || take_between("<nowiki>", "</nowiki>", Kind::text) ||
               take_between("{{{", "}}}", Kind::code);
    const std::string_view ticks = rest_.substr(0, rest_.substr(0, 10).find_first_not_of('`'));
    return ticks.starts_with('`') && take_between(ticks, ticks, harlowe_ ? Kind::text : Kind::code);
}

bool PassageReader::take_emphasis() {
    using enum Style;
    using Marks = std::vector<std::pair<std::string_view, Style>>;
    static const Marks harlowe{{"''", strong}, {"//", emphasis}, {"^^", superscript},
                               {"~~", strike}, {"**", strong},   {"*", emphasis}};
    static const Marks wiki{{"''", strong},    {"//", emphasis}, {"^^", superscript},
                            {"__", underline}, {"==", strike},   {"~~", subscript}};
    static const Marks chapbook{{"**", strong}, {"__", strong}, {"*", emphasis}, {"_", emphasis}, {"~~", small_caps}};
    static const Marks markdown{{"**", strong}, {"__", strong}, {"*", emphasis}, {"_", emphasis}, {"~~", strike}};
    const Marks& marks = harlowe_ ? harlowe : wiki_ ? wiki : format_ == StoryFormat::chapbook ? chapbook : markdown;
    for (const auto& [mark, style] : marks) {
        if (!rest_.starts_with(mark)) continue;
        const std::string_view whole = span(mark, mark);
        const bool tight = (mark.size() == 2 && mark[0] != '*') || (whole.size() > 2 && !is_space(whole[mark.size()]) &&
                                                                    !is_space(whole[whole.size() - mark.size() - 1]));
        const bool opens =
            whole.size() > 2 * mark.size() && tight && !(mark[0] == '_' && !wiki_ && is_alnum(previous_));
        if ((open_ & bit_of(style)) == 0 && !opens) continue;
        open_ ^= bit_of(style);
        emphasis_ ^= bit_of(style);
        return take(mark.size());
    }
    return false;
}

void PassageReader::take_characters() {
    const char c = rest_[0];
    const char next = rest_.size() > 1 ? rest_[1] : '\n';
    if (!markdown_ && ((c == '\\' && next == '\n') || (c == '\n' && next == '\\'))) {
        take(std::min<std::size_t>(2, rest_.size()));
    } else if (c == '\n' || (markdown_ && rest_.starts_with("  \n"))) {
        if (collapsing_ > 0 || tables_ > 0 || in_label_)
            add_text(" ");
        else
            add({markdown_ && c == '\n' ? Kind::line_end : Kind::line_break});
        take(c == '\n' ? 1 : 3);
        line_start_ = !in_label_;
        in_row_ = false;
    } else if ((wiki_ && c == '$' && next == '$') || (markdown_ && c == '\\' && contains("\\*_[]{}", {&next, 1}))) {
        add_text({&next, 1});
        take(2);
    } else {
        // The slashes of an address are no emphasis.
        std::size_t size = rest_.starts_with("://") ? std::min(rest_.find_first_of(" \n()[]<"), rest_.size()) : 1;
        while (size < rest_.size() && (is_alnum(rest_[size]) || is_trail_byte(rest_[size]) ||
                                       (rest_[size] == ' ' && !rest_.substr(size).starts_with("  \n"))))
            ++size;
        add_text(rest_.substr(0, size));
        take(size);
    }
}

} // namespace tabook::twine
