#include "importers/twine/writer.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/draft/tree.hpp"
#include "filter/model/turn_phrases.hpp"
#include "importers/twine/order.hpp"

#include <algorithm>
#include <stdexcept>

namespace tabook::twine {
namespace {

std::string_view first_bytes(std::string_view text, std::size_t most) {
    while (most < text.size() && is_trail_byte(text[most])) --most;
    return text.substr(0, most);
}

/// As they may stand in a rule, or in the brackets before it.
std::string harmless(std::string words) {
    std::erase_if(words, [](char c) { return contains("$[]{}*_\\\"`<>&;|~^", {&c, 1}); });
    std::ranges::replace_if(words, is_space, ' ');
    return std::string(trim(words));
}

class SectionWriter {
  public:
    SectionWriter(const TwinePassage& passage, Writing& writing) : passage_(passage), writing_(writing) {}

    Nodes section(Pieces pieces) {
        // A book without a sheet has no rules, and needs none for a passage that only leads on.
        const auto go = std::ranges::find(pieces, Kind::go, &Piece::kind);
        if (ledger_.empty() && go != pieces.end() && most_departures(pieces) == 1) *go = click_on({}, just(*go));
        put_choices_last(pieces, ledger_, writing_.plot.format == StoryFormat::sugarcube, passage_.place);
        return blocks_of(pieces);
    }

    void list_untranslated() const {
        if (!listed_.empty())
            writing_.diagnostics.add(
                Problem::import_macro, passage_.place, cat(quote(passage_.name), " has ", join(listed_, ", ")),
                "each is kept as a comment, with the text and links of every branch; rewrite it as rules or choices");
    }

  private:
    void warn(Problem problem, const std::string& what, std::string hint) {
        if (warned_.insert(what).second)
            writing_.diagnostics.add(problem, passage_.place, cat(quote(passage_.name), ' ', what), std::move(hint));
    }

    Nodes blocks_of(const Pieces& pieces) {
        Draft draft;
        write(pieces, draft);
        Nodes blocks = std::move(draft).blocks();
        for (const Node& block : blocks)
            if (block.is<Table>() && block.as<Table>()->columns.size() > limits::table_columns)
                refuse_wide_table(passage_.place);
        return blocks;
    }

    Nodes inlines_of(const Pieces& label) {
        in_label_ = true;
        Nodes blocks = blocks_of(label);
        in_label_ = false;
        return as_inlines(std::move(blocks));
    }

    [[nodiscard]] std::string words_of(const Pieces& label) const {
        constexpr std::size_t longest = 80;
        std::string words;
        each_piece(label, [&](const Piece& piece) { words += piece.kind <= Kind::code ? piece.text : ""; });
        words = harmless(std::string(first_bytes(words, longest)));
        return words.empty() ? "Go on" : words;
    }

    void add_rule(Draft& draft, const std::string& rule, std::optional<std::string> words = {}) {
        writing_.has_rules = true;
        draft.add_rule(rule, std::move(words));
    }

    void add_div(Draft& draft, const std::string& rule, Nodes blocks) {
        writing_.has_rules = true;
        draft.add_block({Div{{.pairs = {{std::string(draft::rule_key), rule}}}}, std::move(blocks)});
    }

    [[nodiscard]] const std::string& section_of(const Piece& go) const {
        return writing_.plot.scenes[writing_.plot.by_name.at(go.value.name)].section;
    }

    /// Numbers that were right in Twine, where passages have them as names. `target` is that of a label's link.
    void check_numbers(std::string_view text, std::string_view target = {}) {
        constexpr std::size_t longest_phrase = 60;
        for (std::size_t at = 0; (at = text.find_first_of("0123456789", at)) != npos;) {
            const std::string_view digits = text.substr(at, text.find_first_not_of("0123456789", at) - at);
            const std::string_view before =
                text.substr(0, at).substr(first_bytes(text, at - std::min(at, longest_phrase)).size());
            at += digits.size();
            if (digits == target ||
                ((!target.empty() || writing_.plot.by_name.contains(digits)) && turn_before(before)))
                warn(Problem::import_doubt,
                     cat("has the typed number ", digits, ", but the book numbers its sections anew"),
                     "if it is a section's number, write that section's name in brackets, as in [cave]");
        }
    }

    /// A label such as "turn to 40" for the passage "40" gets the section's new number.
    bool write_numbered(const Nodes& label, const Piece& go, Draft& draft) {
        const std::string words = plain_text(label);
        const std::string& name = go.value.name;
        std::string before;
        std::string after;
        if (writing_.gordian && among(words, "turnto Turnto #")) {
            before = words == "#" ? "" : cat(words[0], "urn to ");
        } else {
            const std::size_t at = words.find_first_of("0123456789");
            if (at == npos || words.substr(at, words.find_first_not_of("0123456789", at) - at) != name) return false;
            std::tie(before, after) = std::pair(words.substr(0, at), words.substr(at + name.size()));
            if (!turn_before(draft.last_words() + before)) return false;
        }
        draft.add_text(before);
        draft.add(bare_link(section_of(go)));
        draft.add_text(after);
        return true;
    }

    /// The steps of a link that only changes things and goes. Nothing if it does more than a choice can carry.
    [[nodiscard]] std::optional<std::vector<Worded>> steps_of(const Piece& link) const {
        std::vector<Worded> steps;
        std::size_t size = 0;
        bool gone = false;
        for (const Piece& piece : link.body) {
            if (piece.kind == Kind::branches || !piece.body.empty() || (gone && !piece.is_prose())) return std::nullopt;
            gone = gone || piece.kind == Kind::go;
            if (piece.kind != Kind::set) continue;
            size += 1 + piece.value.size();
            steps.push_back(ledger_.change(piece.name, piece.value));
        }
        return size <= largest_expression / 2 ? std::optional(steps) : std::nullopt;
    }

    void write_link(const Piece& link, Draft& draft) {
        Nodes label = inlines_of(link.label);
        if (!has_words(link.label)) label.insert(label.begin(), text_node("Go on"));
        std::vector<std::string> rule;
        std::vector<std::string> words;
        const bool guarded = link.value.op != Op::unknown && link.value.op != Op::truth;
        const Worded guard = guarded ? ledger_.condition(link.value) : Worded();
        if (guarded)
            std::tie(rule, words) = std::pair(std::vector{"if " + guard.rule}, std::vector{"if " + guard.words});
        const auto steps = steps_of(link);
        const auto go = std::ranges::find(link.body, Kind::go, &Piece::kind);
        for (const Worded& step : steps.value_or(std::vector<Worded>())) {
            rule.push_back(step.rule);
            words.push_back(step.words);
        }
        if (guard.needs_words) rule.push_back(cat("say \"", join(words, ", "), '"'));
        if (!steps || !rule.empty() || !write_numbered(label, *go, draft)) {
            if (steps) check_numbers(plain_text(label), go->value.name);
            const std::string target = steps ? section_of(*go) : write_extra(link);
            draft.add({Link{'#' + target}, std::move(label)});
            if (!rule.empty()) draft.add({Unsafe{cat('{', join(rule, "; "), '}')}});
            writing_.has_rules = writing_.has_rules || !rule.empty();
        }
        if (!steps) return;
        for (const Piece& piece : link.body)
            piece.kind == Kind::go || piece.kind == Kind::set ? report_loss(piece) : write(piece, draft);
    }

    /// A section for what a link runs. Returns its name.
    std::string write_extra(const Piece& link) {
        const std::string label = words_of(link.label);
        each_piece(link.body, [&](const Piece& piece) {
            if (piece.kind == Kind::go) check_numbers(label, piece.value.name);
        });
        std::string name = section_name(writing_.names, cat(passage_.name, ' ', label.substr(0, label.find(' '))));
        Nodes blocks = section(link.body);
        writing_.extras.push_back(section_heading(name));
        push_all(writing_.extras, std::move(blocks));
        return name;
    }

    void write_offer(const Piece& offer, Draft& draft) {
        std::vector<std::string> rule{cat(offer.often ? "may often \"" : "may \"", words_of(offer.label), '"')};
        std::vector<std::string> words;
        Pieces shown;
        for (const Piece& piece : offer.body) {
            if (piece.kind != Kind::set) {
                shown.push_back(piece);
                continue;
            }
            const Worded step = ledger_.change(piece.name, piece.value);
            rule.push_back(step.rule);
            words.push_back(step.words);
        }
        const bool shows = has_words(shown);
        if (shows && ++offers_ > limits::sheet_names / 4)
            refuse_size(passage_.place, "this passage has too many links that show more text", "split it");
        const std::string taken = taken_key(offers_);
        if (shows) rule.push_back(cat("let ", taken, " = 1"));
        for (Node& node : inlines_of(offer.label)) draft.add(std::move(node));
        if (rule.size() > 1)
            add_rule(draft, join(rule, "; "),
                     cat("\\(You may choose this", offer.often ? " as often as you wish" : "",
                         words.empty() ? "" : ", and then ", join(words, ", "), ".)"));
        if (shows)
            add_div(draft, cat("if ", taken, "; say \"If you do\""), blocks_of(shown));
        else
            write(shown, draft);
    }

    void write_branches(const Pieces& arms, Draft& draft) {
        arms[0].value.each([&](const Expression& part) {
            if (part.op == Op::die) add_rule(draft, cat("roll 1d", part.value));
        });
        std::vector<Nodes> bodies;
        for (const Piece& arm : arms) {
            check_dice(arm.value);
            bodies.push_back(blocks_of(arm.body));
        }
        while (!bodies.empty() && bodies.back().empty()) bodies.pop_back();
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            const Worded own = ledger_.condition(arms[i].value);
            const std::string words = cat(i > 0 ? "otherwise, if " : "if ", own.words);
            add_div(draft,
                    arms[i].value.op == Op::truth
                        ? "else"
                        : cat(i > 0 ? "else; if " : "if ", own.rule,
                              own.needs_words ? cat("; say \"", capitalised(words), '"') : ""),
                    std::move(bodies[i]));
        }
    }

    void check_dice(const Expression& expression) {
        expression.each([&](const Expression& part) {
            if (part.op == Op::die && part.value > 2 && writing_.plot.format == StoryFormat::chapbook)
                warn(Problem::import_doubt,
                     "throws a die, whose lowest and highest faces Chapbook shows half as often as the others",
                     "the book's die is fair, so the odds differ a little");
        });
    }

    void report_loss(const Piece& piece) {
        if (piece.loss.empty()) return;
        warn(Problem::import_loss, piece.loss,
             piece.kind == Kind::go ? "it is an ordinary choice" : "it is kept as a comment");
        writing_.untranslated.insert(piece.serial);
    }

    void write_unknown(const Piece& piece, Draft& draft) {
        constexpr std::size_t most_listed = 40;
        if (!trim(piece.text).empty()) draft.add(comment_node(piece.text));
        writing_.untranslated.insert(piece.serial);
        if (piece.kind == Kind::hidden && piece.macro != "<style>")
            warn(Problem::import_loss, cat("has ", piece.macro, ", which the book does not show or run"),
                 "it is kept as a comment");
        else if (!piece.macro.empty() && listed_.size() < most_listed &&
                 std::ranges::find(listed_, piece.macro) == listed_.end())
            listed_.emplace_back(first_bytes(piece.macro, most_listed * 2));
        write(piece.body, draft);
    }

    void write_image(const Piece& image, Draft& draft) {
        const std::string& fault = writing_.pictures.fault_of(image.name);
        if (fault.empty()) return draft.add({Image{image.name}, inlines_of(image.label)});
        draft.add(comment_node(image.text));
        warn(Problem::import_loss, cat("shows ", quote(image.name), ", which ", fault), "it is kept as a comment");
    }

    void write_latch(const Piece& latch, Draft& draft) {
        // That of level 0 is only there to be a rule.
        if (latch.level == 0) return add_rule(draft, cat("let ", latch_key(0), " = ", latch_key(0)), "");
        const std::string words = latch.label.empty() ? "\\(You must turn to another section at the foot of this one.)"
                                                      : cat("\\(You may choose “", words_of(latch.label), "” below.)");
        add_rule(draft, cat("let ", latch_key(latch.level), " = 1"), words);
    }

    void write(const Pieces& pieces, Draft& draft) {
        for (const Piece& piece : pieces) write(piece, draft);
    }

    void write(const Piece& piece, Draft& draft) {
        report_loss(piece);
        switch (piece.kind) {
        case Kind::text:
            if (!in_label_) check_numbers(piece.text);
            return draft.add_text(piece.text, piece.emphasis);
        case Kind::code:
            return trim(piece.text).empty() ? draft.add_text(" ") : draft.add({Code{piece.text}}, piece.emphasis);
        case Kind::code_block: return draft.add_block({CodeBlock{"", piece.text}});
        case Kind::line_end:
        case Kind::line_break: return draft.end_line(piece.kind == Kind::line_break);
        case Kind::scene_break: return draft.add_block({SceneBreak{}});
        case Kind::marker: return draft.set_marker(piece.marker, piece.level);
        case Kind::cell: return draft.begin_cell();
        case Kind::image: return write_image(piece, draft);
        case Kind::web_link: return draft.add({Link{piece.name}, inlines_of(piece.label)});
        case Kind::comment: return trim(piece.text).empty() ? void() : draft.add(comment_node(piece.text));
        case Kind::set: check_dice(piece.value); return add_rule(draft, ledger_.change(piece.name, piece.value).rule);
        case Kind::branches: return write_branches(piece.body, draft);
        case Kind::click: return piece.offers ? write_offer(piece, draft) : write_link(piece, draft);
        case Kind::go: return add_rule(draft, "go " + section_of(piece));
        case Kind::include: writing_.written_out.insert(piece.value.name); return;
        case Kind::unknown:
        case Kind::hidden: return write_unknown(piece, draft);
        case Kind::echo: return draft.add_echo(inlines_of(piece.label));
        case Kind::latch: return write_latch(piece, draft);
        case Kind::print:
        case Kind::arm:
        case Kind::silent: throw std::logic_error("a piece has come to the writer that an earlier stage takes out");
        }
    }

    const TwinePassage& passage_;
    Writing& writing_;
    const Ledger& ledger_ = writing_.ledger;
    std::vector<std::string> listed_;
    std::set<std::string> warned_;
    std::size_t offers_ = 0;
    bool in_label_ = false;
};

} // namespace

std::string capitalised(std::string words) {
    if (!words.empty() && words[0] >= 'a' && words[0] <= 'z') words[0] = static_cast<char>(words[0] - 'a' + 'A');
    return words;
}

std::string section_name(SectionNames& names, std::string_view words) {
    constexpr std::size_t longest = 100;
    return names.like(first_bytes(words, longest));
}

Nodes write_passage(const TwinePassage& passage, Pieces pieces, Writing& writing) {
    SectionWriter writer(passage, writing);
    Nodes blocks = writer.section(std::move(pieces));
    writer.list_untranslated();
    return blocks;
}

} // namespace tabook::twine
