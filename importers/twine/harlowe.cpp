// Harlowe's macros and hooks: that part of `PassageReader`.
#include "filter/base/text.hpp"
#include "importers/twine/reader.hpp"
#include "importers/twine/scan.hpp"

#include <algorithm>

namespace tabook::twine {
namespace {

/// Those that only say how a hook looks.
constexpr std::string_view looks =
    "textstyle textcolour textcolor colour color font textsize size align bg background border b4r bordercolour "
    "bordercolor b4rcolour b4rcolor bordersize b4rsize cornerradius box floatbox textindent textrotate textrotatex "
    "textrotatey textrotatez transition t8n transitiontime t8ntime transitiondepart t8ndepart transitionarrive "
    "t8narrive hoverstyle linkstyle linestyle charstyle css button collapse hook";
constexpr std::string_view conditions = "if unless elseif else";
constexpr std::string_view clicks = "link linkreplace linkreveal linkappend linkrepeat linkrerun linkrevealgoto";

std::string_view after_blanks(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(" \t\n"), text.size()));
}

/// Of a hook's name, such as `|door>` or `<door|`; 0 if the text begins with none.
std::size_t name_tag_length(std::string_view text, std::string_view openings, std::string_view closings) {
    if (text.empty() || !contains(openings, text.substr(0, 1))) return 0;
    const std::size_t end = 1 + name_at(text.substr(1), "-").size();
    return end > 1 && end < text.size() && contains(closings, text.substr(end, 1)) ? end + 1 : 0;
}

/// Whether reading these cannot change what a condition comes to.
bool only_shows(const Pieces& pieces) {
    return std::ranges::all_of(pieces, [](const Piece& piece) {
        const bool nests = piece.kind == Kind::branches || piece.kind == Kind::arm;
        return piece.is_prose() || piece.kind == Kind::click || piece.kind == Kind::print ||
               (nests && only_shows(piece.body));
    });
}

} // namespace

std::optional<PassageReader::Macro> PassageReader::harlowe_macro(std::string_view text) {
    if (!harlowe_ || !text.starts_with('(')) return std::nullopt;
    const std::string_view name = name_at(text.substr(1), "$-");
    const std::size_t head = name.size() + 2;
    if (name.empty() || !text.substr(head - 1).starts_with(':') || text.substr(head).starts_with('/'))
        return std::nullopt;
    std::size_t depth = 1;
    for (std::size_t at = head; at < text.size() && (at = string_end(text, at)) != npos; ++at)
        if (text[at] == '(')
            ++depth;
        else if (text[at] == ')' && --depth == 0)
            return Macro{text.substr(0, at + 1), replace_all(replace_all(ascii_lower(name), "-", ""), "_", ""),
                         cat('(', name, ":)"), trim(text.substr(head, at - head))};
    note_unclosed();
    return Macro{text.substr(0, head), "", cat('(', name, ":)")};
}

/// One that is `attached` to a changer may also be a link.
std::optional<PassageReader::Hook> PassageReader::read_hook(bool attached) {
    const std::size_t name = name_tag_length(rest_, "|", ">)");
    if (!rest_.substr(name).starts_with('[')) return std::nullopt;
    Hook hook{.hidden = name > 0 && rest_[name - 1] == ')'};
    if (attached && name == 0 && take_link()) {
        hook.body.push_back(std::move(out_.back()));
        out_.pop_back();
        hook.is_link = true;
        return hook;
    }
    take(name + 1);
    // `[==` runs to the end of the hook that it stands in.
    const bool open_ended = take(std::min(rest_.find_first_not_of('='), rest_.size()));
    const bool in_hook = std::exchange(in_hook_, in_hook_ || !open_ended);
    hook.body = read_until([&] { return in_hook_ && rest_[0] == ']'; });
    in_hook_ = in_hook;
    if (open_ended) return hook;
    if (rest_.empty()) { // so it was no hook, and its bracket is only text
        hook.body.insert(hook.body.begin(), {.text = "["});
        if (attached || name > 0)
            hook.body = just({.kind = Kind::unknown, .macro = "an unclosed hook", .body = hook.body});
        return hook;
    }
    take(1);
    const std::size_t tail = name_tag_length(rest_, "<(", "|");
    hook.hidden = hook.hidden || (tail > 0 && rest_[0] == '(');
    take(tail);
    return hook;
}

/// A hidden hook runs only if something shows it.
Pieces PassageReader::unless_inert(Pieces body) const {
    return dialect_.shows_hooks ? std::move(body) : just({Kind::comment});
}

/// Hooks without a changer, and braces, only group text.
bool PassageReader::take_hook() {
    if (!harlowe_ || in_label_) return false;
    if ((rest_[0] == '{' && (rest_.starts_with("{=") || !span("{", "}").empty())) ||
        (rest_[0] == '}' && collapsing_ > 0)) {
        collapsing_ += rest_[0] == '{' ? 1 : -1;
        return take(rest_[0] == '{' ? std::min(rest_.find_first_not_of('=', 1), rest_.size()) : 1);
    }
    const char* start = rest_.data();
    const bool may_open =
        (rest_[0] == '[' || rest_[0] == '|') && (!span("", "]").empty() || contains(rest_.substr(0, 40), "[="));
    auto hook = may_open ? read_hook(false) : std::nullopt;
    if (hook && hook->hidden) add_hidden("a hidden hook", start, unless_inert(std::move(hook->body)));
    if (hook && !hook->hidden) add_all(std::move(hook->body));
    return hook.has_value();
}

bool PassageReader::add_harlowe_command(const Macro& macro) {
    const std::string& word = macro.word;
    const Arguments arguments = split_code(macro.arguments, ",");
    if (arguments.empty()) return false;
    if (word == "set") {
        // All its values are worked out before any is given, so one after another is right only if none reads another.
        std::set<std::string> given;
        bool reads_given = false;
        for (const std::string_view each : arguments)
            if (const auto assignment = assignment_of(each, format_)) {
                assignment->value.each([&](const Expression& part) { reads_given |= given.contains(part.name); });
                reads_given |= !given.insert(assignment->variable).second;
            }
        if (reads_given) return false;
        add_assignments(macro, arguments);
    } else if (const std::size_t into = arguments[0].rfind(" into "); word == "put" && arguments.size() == 1) {
        if (into == npos || contains(cat(' ', arguments[0]), " it ")) return false;
        add_assignments(macro, {cat(arguments[0].substr(into + 6), " to ", arguments[0].substr(0, into))});
    } else if (among(word, "goto redirect display") && arguments.size() == 1) {
        add(piece_of(word == "display" ? Kind::include : Kind::go, macro, expression_of(arguments[0], format_)));
    } else if (word == "linkgoto" && arguments.size() <= 2) {
        add(link_to(label_of(arguments[0]), expression_of(arguments.back(), format_), macro.text));
        out_.back().serial = ++dialect_.macros;
    } else if (word == "linkundo") {
        add(link_back(macro, label_of(arguments[0]), true));
    } else if (const auto words = string_in(macro.arguments); word == "print" && words) {
        add_all(read_apart(*words, false));
    } else if (word == "print") {
        add(piece_of(Kind::print, macro, expression_of(macro.arguments, format_)));
    } else {
        return false;
    }
    return true;
}

/// What a changer makes of a hook. `start` is where their source begins.
Piece PassageReader::changed(const Macro& changer, Pieces body, const char* start) {
    const std::string& word = changer.word;
    const Arguments arguments = split_code(changer.arguments, ",");
    Piece piece = piece_of(Kind::unknown, changer);
    piece.body = std::move(body);
    if (word == "hidden" || (word == "css" && style_hides(unquoted(changer.arguments))) ||
        (word == "opacity" && changer.arguments == "0")) {
        piece.kind = Kind::hidden;
        piece.text = {start, rest_.data()};
        if (word == "hidden") piece.body = unless_inert(std::move(piece.body));
    } else if (among(word, conditions) && !in_label_) {
        piece.kind = Kind::arm;
        piece.value = word == "else" ? truth(true) : expression_of(changer.arguments, format_);
        if (word == "unless") piece.value = negated(std::move(piece.value));
    } else if (among(word, clicks) && !arguments.empty() && arguments.size() <= 2 && !in_label_) {
        piece.kind = Kind::click;
        piece.label = label_of(arguments[0]);
        piece.often = among(word, "linkrepeat linkrerun");
        if (word == "linkrevealgoto")
            piece.body.push_back({.kind = Kind::go,
                                  .text = piece.text,
                                  .value = expression_of(arguments[arguments.size() > 1 ? 1 : 0], format_)});
    } else {
        piece.value = unknown_value(changer.arguments, format_);
        piece.elsewhere = word == "dialog";
        Pieces shown = shown_by(changer, arguments);
        if (!shown.empty()) shown.push_back({.text = " "});
        append_pieces(shown, std::move(piece.body));
        piece.body = std::move(shown);
    }
    return piece;
}

/// An `(else:)` answers the last hook that had a condition, also across some prose.
void PassageReader::add_arm(Piece arm, bool otherwise) {
    const bool closes = arm.value.op == Op::truth && otherwise;
    if (otherwise && !last_branches_) {
        arm.value = unknown_value(arm.text, format_);
    } else if (otherwise) {
        const auto between = out_.begin() + static_cast<std::ptrdiff_t>(*last_branches_) + 1;
        Pieces& earlier = out_[*last_branches_].body;
        if (Pieces gap(between, out_.end()); !has_words(gap) && std::ranges::all_of(gap, &Piece::is_prose)) {
            out_.erase(between, out_.end());
            arm.body.insert(arm.body.begin(), gap.begin(), gap.end());
            earlier.push_back(std::move(arm));
            if (closes) last_branches_.reset();
            return;
        }
        if (!only_shows(earlier) || earlier.size() > largest_expression) arm.value = unknown_value(arm.text, format_);
        // The earlier conditions are asked again, in arms that show nothing.
        Piece branches{Kind::branches};
        if (arm.value.op != Op::unknown)
            for (const Piece& each : earlier)
                branches.body.push_back(arm_of(each.value.count(Op::die) > 0 ? Expression() : each.value, {}));
        branches.body.push_back(std::move(arm));
        add(std::move(branches));
        if (!closes) last_branches_ = out_.size() - 1;
        return;
    }
    add(branches_of(std::move(arm)));
    if (!closes) last_branches_ = out_.size() - 1;
}

bool PassageReader::take_harlowe_macro() {
    const auto first = harlowe_macro(rest_);
    if (!first) return false;
    take(first->text.size());
    if (!in_label_ && add_harlowe_command(*first)) return true;
    std::vector<Macro> changers{*first};
    while (after_blanks(rest_).starts_with('+') && changers.size() < largest_expression) {
        const auto next = harlowe_macro(after_blanks(after_blanks(rest_).substr(1)));
        if (!next) break;
        changers.push_back(*next);
        take(static_cast<std::size_t>(next->text.end() - rest_.begin()));
    }
    const std::string_view before = std::exchange(rest_, after_blanks(rest_));
    const bool takes_hook = among(first->word, conditions) || first->word == "hidden" || among(first->word, clicks) ||
                            among(first->word, looks) || !rest_.starts_with("[[") || rest_.starts_with("[[[");
    const auto answered = last_branches_;
    auto hook = takes_hook && !in_label_ ? read_hook(true) : std::nullopt;
    last_branches_ = answered;
    if (!hook) {
        rest_ = before;
        // A changer also governs a command that follows it, and (rerun:) runs any hook of the passage again.
        const auto command = harlowe_macro(after_blanks(rest_));
        const bool governs = command && among(first->word, conditions);
        if (governs) take(static_cast<std::size_t>(command->text.end() - rest_.begin()));
        for (const Macro& each : changers) {
            const bool first_rerun = each.word == "rerun" && !reruns_;
            if (first_rerun) reruns_ = true;
            add_unknown(each, unknown_value(first_rerun ? whole_ : each.text, format_),
                        shown_by(each, split_code(each.arguments, ",")));
        }
        if (governs) out_.back().body = read_apart(command->text, false);
        return true;
    }
    Pieces body = std::move(hook->body);
    if (hook->hidden) changers.push_back({.word = "hidden", .label = "a hidden hook"});
    // However they are joined, a condition decides whether there is anything to click.
    std::stable_partition(changers.begin(), changers.end(),
                          [](const Macro& each) { return among(each.word, conditions); });
    for (auto changer = changers.rbegin(); changer != changers.rend(); ++changer) {
        const bool outermost = changer + 1 == changers.rend();
        Piece piece = changed(*changer, std::move(body), first->text.data());
        if (piece.kind == Kind::arm && outermost) {
            add_arm(std::move(piece), changer->word.starts_with("else"));
            if (changers.size() > 1 || hook->is_link) last_branches_.reset();
            return true;
        }
        if (piece.kind == Kind::arm && changer->word.starts_with("else")) piece.value = {};
        const bool only_looks = piece.kind == Kind::unknown && among(changer->word, looks);
        Pieces after = only_looks ? std::exchange(piece.body, {}) : Pieces();
        body = just(piece.kind == Kind::arm ? branches_of(std::move(piece)) : std::move(piece));
        append_pieces(body, std::move(after));
    }
    add_all(std::move(body));
    return true;
}

} // namespace tabook::twine
