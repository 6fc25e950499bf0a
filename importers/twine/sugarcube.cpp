// The macros of SugarCube and Twine 1: that part of `PassageReader`.
#include "filter/base/text.hpp"
#include "importers/twine/reader.hpp"
#include "importers/twine/scan.hpp"

namespace tabook::twine {
namespace {

constexpr std::string_view blanks = " \t\n";

/// The name of the tag that the text begins with, after its `<<`. A closing one's begins with `/`.
std::string tag_name(std::string_view text) {
    if (text.starts_with('=') || text.starts_with('-')) return std::string(text.substr(0, 1));
    const bool closes = text.starts_with('/');
    const std::string_view name = name_at(text.substr(closes ? 1 : 0), "-");
    if (name.empty() || !is_alpha(name[0])) return {};
    const bool ends = name.starts_with("end") && among(name.substr(3), "if link click button silently nobr widget "
                                                                       "script switch for replace");
    return cat(closes || ends ? "/" : "", name.substr(ends ? 3 : 0));
}

/// Up to and with the `>>` that stands in no string or link; 0 if there is none.
std::size_t macro_length(std::string_view text) {
    for (std::size_t at = 2; at < text.size(); ++at) {
        if (text.substr(at).starts_with(">>")) return at + 2;
        at = text.substr(at).starts_with("[[") ? text.find("]]", at) : string_end(text, at);
        if (at == npos) break;
    }
    return 0;
}

Pieces silently(Pieces body) { return body.empty() ? Pieces() : just({.kind = Kind::silent, .body = std::move(body)}); }

/// A link that can be taken only while `mark` is not set, and sets it.
Piece single_use(Piece link, const std::string& mark, Pieces otherwise) {
    link.body.insert(link.body.begin(), setting(mark, truth(true)));
    Piece branches = branches_of(arm_of(negated({Op::variable, mark}), just(std::move(link))));
    if (!otherwise.empty()) branches.body.push_back(arm_of(truth(true), std::move(otherwise)));
    return branches;
}

} // namespace

std::optional<PassageReader::Macro> PassageReader::sugarcube_macro() {
    const std::string word = wiki_ && rest_.starts_with("<<") ? tag_name(rest_.substr(2)) : "";
    if (word.empty() || span("<<", ">>").empty()) return std::nullopt;
    std::string_view whole = rest_.substr(0, macro_length(rest_));
    if (whole.empty()) { // a stray quotation mark
        note_unclosed();
        whole = span("<<", ">>");
    }
    const std::string_view arguments =
        word[0] == '/' ? "" : whole.substr(2 + word.size(), whole.size() - word.size() - 4);
    return Macro{whole, word, cat("<<", word, ">>"), trim(arguments)};
}

/// One arm for the macro and for each of its `dividers`, whose tags go into `heads`. None if it is never closed, and
/// then it is added as unknown.
Pieces PassageReader::read_arms(const Macro& macro, std::string_view dividers, std::vector<Macro>& heads) {
    Pieces arms;
    for (std::optional<Macro> head = macro; head; head = sugarcube_macro()) {
        if (!heads.empty()) take(head->text.size());
        if (head->word[0] == '/') {
            // A closing tag that lacks its `>>` runs on over the text after it.
            if (head->text.find_first_of(" \n") != npos) arms.back().body.push_back(piece_of(Kind::unknown, *head));
            return arms;
        }
        heads.push_back(*head);
        arms.push_back(piece_of(Kind::arm, *head));
        arms.back().body = read_until([&] {
            const std::string word = rest_.starts_with("<<") ? tag_name(rest_.substr(2)) : "";
            return !word.empty() && (word == '/' + macro.word || among(word, dividers)) && !span("<<", ">>").empty();
        });
    }
    for (Piece& arm : arms) {
        arm.kind = macro.word.starts_with("silent") ? Kind::hidden : Kind::unknown;
        arm.value = unknown_code(arm.text, format_);
        if (arm.kind == Kind::hidden) arm.text += as_comment(arm.body).text;
        add(std::move(arm));
    }
    return {};
}

/// All up to the macro's closing tag. Nothing if that never comes, and then the macro is added as unknown.
std::optional<Pieces> PassageReader::read_container(const Macro& macro) {
    std::vector<Macro> heads;
    Pieces arms = read_arms(macro, "", heads);
    if (arms.empty()) return std::nullopt;
    return std::move(arms[0].body);
}

void PassageReader::add_if(const Macro& macro) {
    std::vector<Macro> heads;
    Pieces arms = read_arms(macro, "else elseif", heads);
    for (std::size_t i = 0; i < arms.size(); ++i) {
        const std::string_view code = heads[i].arguments;
        const bool otherwise = heads[i].word == "else";
        const bool two_words = otherwise && code.starts_with("if "); // Twine 1's
        arms[i].value =
            otherwise && code.empty() ? truth(true) : expression_of(code.substr(two_words ? 3 : 0), format_);
    }
    if (!arms.empty()) add({.kind = Kind::branches, .body = std::move(arms)});
}

void PassageReader::add_switch(const Macro& macro) {
    std::vector<Macro> heads;
    Pieces arms = read_arms(macro, "case default", heads);
    if (arms.empty()) return;
    const Expression subject = expression_of(macro.arguments, format_);
    if (subject.op == Op::unknown || arms.size() == 1) add_unknown(macro, subject);
    for (std::size_t i = 1; i < arms.size(); ++i) {
        const Arguments cases = split_code(heads[i].arguments, blanks);
        arms[i].value = heads[i].word == "default" ? truth(true) : Expression();
        if (subject.op == Op::unknown || cases.size() > largest_expression) continue;
        for (const std::string_view each : cases) {
            // The subject is worked out once, so a die in it is thrown once.
            const bool thrown = subject.op == Op::die && (i > 1 || each.data() != cases[0].data());
            const bool repeatable = subject.count(Op::die) == 0 || subject.op == Op::die;
            Expression test = combined(Op::comparison, "=", thrown ? Expression{Op::roll} : subject,
                                       repeatable ? expression_of(each, format_) : Expression());
            arms[i].value = each.data() == cases[0].data() ? test : combined(Op::logic, "or", arms[i].value, test);
        }
    }
    add(as_comment(arms[0].body));
    arms.erase(arms.begin());
    if (!arms.empty()) add({.kind = Kind::branches, .body = std::move(arms)});
}

/// A passage's name as a macro's argument gives it.
Expression PassageReader::target_of(std::string_view argument) {
    if (is_written_link(argument)) {
        const Piece link = written_link(argument);
        return link.kind == Kind::click ? link.body.back().value : Expression{Op::text, link.name};
    }
    if (argument.size() > 1 && argument.starts_with('`')) argument = argument.substr(1, argument.size() - 2);
    const bool bare_word = name_at(argument, "-") == argument && !argument.starts_with('_');
    return bare_word ? Expression{Op::text, std::string(argument)} : expression_of(argument, format_);
}

bool PassageReader::add_sugarcube_link(const Macro& macro, const Arguments& arguments) {
    const std::string& word = macro.word;
    const auto link_of = [&](std::string_view label, std::string_view target, Pieces body = {}) {
        Piece link = is_written_link(target) ? written_link(target, std::move(body))
                                             : link_to(label_of(label), target_of(target),
                                                       word == "actions" ? target : macro.text, std::move(body));
        link.serial = ++dialect_.macros;
        return link;
    };
    const std::string_view first = arguments.empty() ? "" : arguments[0];
    const bool leads_back = among(word, "back return") && arguments.size() <= 1 && !is_written_link(first);
    if (!leads_back && (arguments.empty() || (arguments.size() > 2 && word != "actions"))) return false;
    if (leads_back) {
        add(link_back(macro, label_of(!first.empty() ? first : word == "back" ? "Back" : "Return"), word == "back"));
    } else if (word == "return") {
        add(link_of(first, arguments.back()));
    } else if (word == "choice") {
        Piece link = link_of(arguments.back(), first);
        Pieces label = link.label;
        add(single_use(std::move(link), std::string(choice_mark), std::move(label)));
    } else if (word == "actions") {
        for (const std::string_view each : arguments)
            add(single_use(link_of(each, each), "did " + target_of(each).name, {}));
    } else if (among(word, "link button click linkreplace linkappend linkprepend")) {
        const bool reveals = !among(word, "link button click");
        if (arguments.size() > 1 && (reveals ? !among(arguments[1], "t8n transition") : is_written_link(first)))
            return false;
        auto body = read_container(macro);
        if (!body) {
            add_all(shown_by(macro, arguments));
        } else if (!reveals && (is_written_link(first) || arguments.size() > 1)) {
            add(link_of(first, is_written_link(first) ? first : arguments[1], silently(std::move(*body))));
        } else {
            Piece click = piece_of(Kind::click, macro);
            click.label = label_of(first);
            click.body = reveals ? std::move(*body) : silently(std::move(*body));
            click.often = !reveals;
            add(std::move(click));
        }
    } else {
        return false;
    }
    return true;
}

bool PassageReader::add_sugarcube_command(const Macro& macro, const Arguments& arguments) {
    const std::string& word = macro.word;
    if (among(word, "set run")) {
        add_assignments(macro, split_code(macro.arguments, ",;"));
    } else if (word == "if") {
        add_if(macro);
    } else if (word == "switch") {
        add_switch(macro);
    } else if (among(word, "goto include display") && !arguments.empty()) {
        Piece piece = piece_of(word == "goto" ? Kind::go : Kind::include, macro);
        piece.value = target_of(word == "goto" ? macro.arguments : arguments[0]);
        add(std::move(piece));
    } else if (among(word, "nobr silently silent")) {
        ++collapsing_;
        auto body = read_container(macro);
        --collapsing_;
        if (body) add_all(word == "nobr" ? std::move(*body) : silently(std::move(*body)));
    } else if (word == "widget" && !arguments.empty()) {
        if (auto body = read_container(macro)) {
            add_hidden(macro.label, macro.text.data(), std::move(*body));
            out_.back().name = unquoted(arguments[0]);
        }
    } else {
        return add_sugarcube_link(macro, arguments);
    }
    return true;
}

bool PassageReader::take_sugarcube_macro() {
    const auto macro = sugarcube_macro();
    if (!macro) return false;
    take(macro->text.size());
    const Arguments arguments = split_code(macro->arguments, blanks);
    if (macro->word == "script") {
        const std::string_view script = span("", "<</script>>");
        take(script.empty() ? rest_.size() : script.size());
        add_hidden(macro->label, macro->text.data());
        return true;
    }
    if (among(macro->word, "print = -")) {
        Piece print = piece_of(Kind::print, *macro, expression_of(macro->arguments, format_));
        if (const auto words = string_in(macro->arguments); words && macro->word != "-")
            add_all(read_apart(*words, false));
        else if (print.value.op == Op::either)
            add_unknown(*macro, {}, shown_by({.word = "either", .arguments = macro->arguments}, {}));
        else
            add(std::move(print));
        return true;
    }
    if (!in_label_ && add_sugarcube_command(*macro, arguments)) return true;
    if (!containers_) {
        containers_.emplace();
        for (std::size_t at = 0; (at = whole_.find("<<", at)) != npos; ++at)
            containers_->insert(tag_name(whole_.substr(at + 2)));
    }
    Piece call = piece_of(Kind::include, *macro);
    call.name = macro->word;
    for (const std::string_view each : arguments) {
        Expression argument = expression_of(each, format_);
        // A variable may have changed by the time that the widget reads it.
        call.value.parts.push_back(argument.is_constant() || argument.op == Op::text ? std::move(argument)
                                                                                     : unknown_value(each, format_));
    }
    const bool widget = dialect_.widgets.contains(macro->word);
    const bool contains_more = containers_->contains('/' + macro->word);
    if (widget && !contains_more && !in_label_) {
        add(std::move(call));
        return true;
    }
    Pieces shown = shown_by(*macro, arguments);
    if (widget && !in_label_) shown.push_back(std::move(call));
    auto body = contains_more ? read_container(*macro) : Pieces();
    if (!body) return true;
    append_pieces(shown, macro->word == "done" ? silently(std::move(*body)) : std::move(*body));
    add_unknown(*macro, unknown_code(macro->text, format_), std::move(shown));
    return true;
}

} // namespace tabook::twine
