// A passage's macros, as rules where they can be: that part of `PassageReader`.
#include "filter/base/text.hpp"
#include "filter/draft/tree.hpp"
#include "importers/twine/passage.hpp"

#include <algorithm>

namespace tabook {
namespace {

/// Code as words in square brackets.
std::string as_words(std::string_view code) {
    std::string words(trim(code));
    std::erase_if(words, [](char c) { return contains("$[]{}*\\\"`<", {&c, 1}); });
    return replace_all(words, "\n", " ");
}

/// Of Chapbook's `label: 'Stay'`.
std::string_view property(const std::vector<std::string_view>& arguments, std::string_view name) {
    for (const std::string_view each : arguments)
        if (each.starts_with(cat(name, ':'))) return trim(each.substr(name.size() + 1));
    return {};
}

/// Those that only say how text looks, or only show a value.
bool changes_nothing(const Macro& macro) {
    return macro.word.empty() || among(macro.word, "if unless else elseif print switch case") ||
           macro.word.starts_with("text");
}

} // namespace

void PassageReader::note(const Macro& macro, bool translated) {
    constexpr std::size_t most_listed = 40;
    if (!macro.word.starts_with('/')) story_.macros[macro.text.data()] = translated;
    std::vector<std::string>& listed = section_.untranslated;
    if (!translated && std::ranges::find(listed, macro.label) == listed.end() && listed.size() < most_listed)
        listed.push_back(macro.label);
}

void PassageReader::add_rule(const std::string& rule, const std::string& words) {
    ++section_.rules;
    if (section_.has_link) section_.last_late_rule = section_.rules;
    draft_.add_rule(rule, words);
}

bool PassageReader::add_changes(std::string_view statements) {
    bool all = true;
    for (const std::string_view statement : split_code(statements, ",;")) {
        auto change = change_of(statement, story_.ledger, section_.passage.name, setting_.sure && !setting_.in_label);
        if (change && section_.starting && (change->start.empty() || !setting_.conditions.empty())) {
            story_.ledger.learn(change->key, Ledger::Kind::other);
            change.reset();
        }
        all = all && change;
        if (!change)
            draft_.add(comment_node(statement));
        else if (!section_.starting)
            add_rule(change->rule, change->simple ? "" : as_words(statement) + '.');
        else if (story_.ledger.kind_of(change->key) == Ledger::Kind::number)
            story_.ledger.starts[change->key] = change->start;
        else if (change->start == "1")
            section_.openers.push_back(change->rule);
    }
    return all;
}

bool PassageReader::add_branches(const std::vector<Branch>& branches) {
    std::vector<Condition> conditions;
    for (const Branch& branch : branches) {
        const auto condition =
            branch.code.empty() ? Condition{} : condition_of(branch.code, story_.ledger, section_.passage.name);
        if (!condition || (!condition->roll.empty() && !conditions.empty()) || setting_.in_label ||
            (branch.code.empty() && conditions.empty()))
            break;
        conditions.push_back(*condition);
    }
    if (conditions.size() < branches.size()) {
        for (const Branch& branch : branches) {
            draft_.add(comment_node(branch.source));
            read_unsure(branch.body);
        }
        return false;
    }
    if (!conditions[0].roll.empty()) add_rule("roll " + conditions[0].roll);
    std::vector<std::string> earlier;
    for (std::size_t i = 0; i < branches.size(); ++i) {
        const Condition& own = conditions[i];
        Draft inner(breaks_lines());
        inner.emphasis = draft_.emphasis;
        read_within(branches[i].body, inner, [&](Setting& setting) {
            // What tabook cannot word, it cannot word on a choice either.
            setting.conditions.insert(setting.conditions.end(), earlier.begin(), earlier.end());
            if (!own.rule.empty() && own.simple) setting.conditions.push_back(own.rule);
        });
        if (own.simple && !contains(own.rule, " and ") && !contains(own.rule, " or "))
            earlier.push_back(cat("not (", own.rule, ')'));
        const std::string rule =
            own.rule.empty() ? "else"
                             : cat(i > 0 ? "else; " : "", "if ", own.rule,
                                   own.simple ? "" : cat("; say \"", i > 0 ? "Else if " : "If ", own.rule, '"'));
        Nodes blocks = std::move(inner).blocks();
        if (!blocks.empty() || i + 1 < branches.size())
            draft_.add_block({Div{{.pairs = {{std::string(draft::rule_key), rule}}}}, std::move(blocks)});
    }
    return true;
}

/// The hook that follows a Harlowe macro, or all up to a SugarCube macro's closing tag.
std::string_view PassageReader::take_body(const Macro& macro) {
    if (wiki_) {
        const std::vector<Arm> arms = take_arms(macro, rest_);
        return arms.empty() ? "" : arms[0].body;
    }
    const std::string_view text = rest_.substr(std::min(rest_.find_first_not_of(" \n"), rest_.size()));
    const std::string_view hook = text.substr(0, hook_length(text));
    if (hook.empty()) return {};
    rest_ = text.substr(hook.size());
    if (hook.starts_with("[=")) return hook.substr(std::min(hook.find_first_not_of("[="), hook.size()));
    const bool is_link = hook.starts_with("[[") && !hook.starts_with("[[[") && hook.find("]]") + 2 == hook.size();
    return is_link ? hook : hook.substr(1, hook.size() - 2);
}

std::vector<PassageReader::Branch> PassageReader::take_branches(const Macro& macro) {
    const auto code_of = [](const Macro& each) {
        const std::string_view code =
            each.arguments.substr(each.word == "else" && each.arguments.starts_with("if ") ? 3 : 0);
        return each.word == "unless" ? cat("not (", code, ')') : std::string(code);
    };
    std::vector<Branch> branches;
    if (wiki_)
        for (const Arm& arm : take_arms(macro, rest_))
            branches.push_back({code_of(arm.macro), arm.macro.text, arm.body});
    for (std::optional<Macro> next = macro; harlowe_;) {
        branches.push_back({code_of(*next), next->text, take_body(*next)});
        const std::string_view text = rest_.substr(std::min(rest_.find_first_not_of(" \n\\"), rest_.size()));
        next = macro_at(text, format_);
        if (!next || !among(next->word, "else elseif")) break;
        rest_ = text.substr(next->text.size());
    }
    if (branches.empty()) branches.push_back({"?", macro.text, {}});
    return branches;
}

bool PassageReader::include(std::string_view target) {
    if (is_written_link(target)) target = target.substr(2, target.size() - 4);
    const auto found = story_.passages.find(unquoted(target));
    if (found == story_.passages.end()) return false;
    story_.included.insert(found->first);
    read_within(trim(found->second->text), draft_, {}, true);
    return true;
}

bool PassageReader::expand_widget(const Macro& macro, const std::vector<std::string_view>& arguments) {
    const auto widget = story_.widgets.find(macro.word);
    if (widget == story_.widgets.end()) return false;
    std::string body(widget->second);
    for (std::size_t i = 0; i < arguments.size() && body.size() < story_.budget; ++i)
        for (const char* sigil : {"_", "$"}) body = replace_all(body, cat(sigil, "args[", i, ']'), arguments[i]);
    read_within(body, draft_);
    return true;
}

/// A link that runs a body. Without a target of its own, that may go somewhere, or only show more text.
bool PassageReader::translate_click(const Macro& macro, std::string_view label, std::string_view target) {
    std::string_view body = trim(take_body(macro));
    const std::size_t last = std::min(body.rfind(wiki_ ? "<<goto" : "(go-to:"), body.rfind("(goto:"));
    if (const auto go = last == npos ? std::nullopt : macro_at(body.substr(last), format_);
        go && target.empty() && last + go->text.size() == body.size() &&
        (last == 0 || !steps_of(body.substr(0, last)).empty())) {
        note(*go, true);
        target = go->arguments.starts_with("[[") ? go->arguments.substr(2, go->arguments.size() - 4) : go->arguments;
        body = body.substr(0, last);
    }
    if (is_written_link(label)) {
        add_written_link(label, body);
    } else if (!target.empty()) {
        add_link(unquoted(label), target, macro.text, body);
    } else if (last != npos && !setting_.in_label && setting_.depth < 8) {
        const std::string name =
            story_.giver.like(cat(section_.passage.name, ' ', unquoted(label).substr(0, unquoted(label).find(' '))));
        SectionContext section{story_, section_.passage};
        Draft draft(true);
        PassageReader reader(section, draft);
        reader.setting_ = {setting_.depth, setting_.sure};
        reader.read_within(body, draft);
        section_.untranslated.insert(section_.untranslated.end(), section.untranslated.begin(),
                                     section.untranslated.end());
        story_.extras.push_back(section_heading(name));
        push_all(story_.extras, std::move(draft).blocks());
        add_choice(inlines_in(unquoted(label), true), name, {});
    } else if (const std::vector<std::string> steps = steps_of(body); !steps.empty()) {
        draft_.add_rule("may; " + join(steps, "; "), as_words(unquoted(label)) + '.');
    } else {
        draft_.add(comment_node(macro.text));
        // The words that (click:) names are in the text already.
        if (!harlowe_ || !macro.word.starts_with("click")) read_within(unquoted(label) + ' ', draft_);
        read_unsure(body);
        return false;
    }
    return true;
}

bool PassageReader::translate_link(const Macro& macro, const std::vector<std::string_view>& arguments) {
    const auto argument = [&](std::size_t i) { return i < arguments.size() ? arguments[i] : std::string_view(); };
    const auto link = [&](std::string_view label, std::string_view target) {
        if (is_written_link(target) && target.size() > 4)
            add_written_link(target);
        else
            add_link(unquoted(label), target, macro.text);
    };
    const std::string_view label = property(arguments, "label");
    const std::string_view back = arguments.empty() ? "Back" : argument(0);
    if (among(macro.word, "back return backlink linkundo"))
        link(label.empty() ? back : label, arguments.size() > 1 ? argument(1) : "previous()");
    else if (macro.word == "linkto")
        link(label, argument(0));
    else if (macro.word == "reveallink" && !property(arguments, "passage").empty())
        link(argument(0), property(arguments, "passage"));
    else if (macro.word == "choice")
        link(argument(1), argument(0));
    else if (among(macro.word, "linkgoto clickgoto"))
        link(argument(0), argument(arguments.size() > 1 ? 1 : 0));
    else if (macro.word == "actions")
        for (const std::string_view each : arguments) {
            draft_.end_line();
            link("", each);
        }
    else
        return false;
    return true;
}

bool PassageReader::translate(const Macro& macro) {
    const std::string& word = macro.word;
    const std::vector<std::string_view> arguments = split_code(macro.arguments, wiki_ ? " \n" : ",");
    const std::string_view first = arguments.empty() ? "" : arguments[0];
    if (word == "set") return add_changes(macro.arguments);
    if (among(word, "if unless else elseif")) {
        const std::vector<Branch> branches = take_branches(macro);
        const bool translated = add_branches(branches);
        for (const Branch& branch : branches) story_.macros[branch.source.data()] = translated;
        return translated;
    }
    if (const auto words = string_in(macro.arguments); words && word == "print") {
        read_within(*words, draft_);
        return true;
    }
    if (among(word, "nobr /nobr")) {
        setting_.collapsing = word == "nobr" ? 1 : 0;
        return true;
    }
    if ((among(word, "include display embedpassage") && include(first)) || expand_widget(macro, arguments)) return true;
    if (!setting_.in_label) {
        if (among(word, "goto redirect") && !first.empty()) {
            go_to(macro.arguments, macro.text);
            return true;
        }
        if (word == "embedimage" && !first.empty()) {
            add_image(macro.text, unquoted(first), unquoted(property(arguments, "alt")));
            return true;
        }
        if (translate_link(macro, arguments)) return true;
        const bool clicks = word.starts_with("link") || word.starts_with("click") || word == "button";
        const bool has_target =
            arguments.size() > 1 && (wiki_ ? among(word, "link click button") : word.ends_with("goto"));
        if (clicks && !first.empty() && format_ != StoryFormat::chapbook)
            return translate_click(macro, first, has_target ? arguments[1] : "");
    }
    draft_.add(comment_node(macro.text));
    if (!changes_nothing(macro)) story_.ledger.give_up(macro.text);
    if (wiki_ && among(word, "script silently silent for")) {
        const std::string_view body = take_body(macro);
        if (word == "script")
            draft_.add(comment_node(body));
        else if (word == "for")
            read_unsure(body);
        else
            read_within(body, draft_);
    }
    // The words that it would have shown.
    std::vector<std::string> shown;
    for (const std::string_view each : arguments)
        if (const auto words = string_in(each.substr(each.starts_with("text:") ? 5 : 0));
            words && (among(word, "either reveallink cyclinglink") || word.starts_with("link")))
            shown.push_back(*words);
    read_within(join(shown, " / "), draft_);
    for (const std::string_view each : arguments)
        if (is_written_link(each) && each.size() > 4 && !setting_.in_label) add_written_link(each);
    if (harlowe_ && rest_.starts_with("+(")) take(1); // it joins two ways of changing a hook
    if (harlowe_ && !changes_nothing(macro) && rest_.starts_with('[') && !rest_.starts_with("[["))
        read_unsure(take_body(macro));
    return false;
}

bool PassageReader::take_macro() {
    const auto macro = contains("(<{$", rest_.substr(0, 1)) ? macro_at(rest_, format_) : std::nullopt;
    if (!macro || (wiki_ && previous_ == '$' && rest_[0] == '$')) return false;
    take(macro->text.size());
    note(*macro, translate(*macro));
    return true;
}

/// Its variables stand above a line `--`, and each line in square brackets says how to take the text up to the next.
void PassageReader::read_chapbook(std::string_view text) {
    if (const std::size_t end = text.find("\n--\n"); end != npos) {
        for (const std::string_view line : split(text.substr(0, end), '\n')) {
            const std::size_t colon =
                std::min(line.find(':', line.find(')') < line.find(':') ? line.find(')') : 0), line.size());
            const std::string_view name = trim(line.substr(0, std::min(colon, line.find('('))));
            const std::string statement = cat(name, " = ", trim(line.substr(std::min(colon + 1, line.size()))));
            const std::string_view code = trim(line.substr(0, colon)).substr(name.size());
            if (name.empty()) continue;
            note({line, "set", cat(name, ':')},
                 code.empty() ? add_changes(statement)
                              : add_branches({{std::string(code), line, cat("{set: ", statement, '}')}}));
        }
        draft_.end_paragraph();
        text.remove_prefix(end + 4);
    }
    std::vector<Branch> parts{{"", {}, text}};
    for (const std::string_view whole : split(text, '\n'))
        if (const std::string_view line = trim(whole); line.size() > 2 && line.starts_with('[') &&
                                                       line.ends_with(']') &&
                                                       line.find_first_of("[]", 1) == line.size() - 1) {
            parts.back().body = {parts.back().body.begin(), whole.begin()};
            parts.push_back({"", line, {whole.end(), text.end()}});
        }
    for (auto part = parts.begin(); part != parts.end(); ++part) {
        const Macro macro{part->source, "modifier",
                          cat(part->source.substr(0, part->source.find_first_of(" ;]")), ']')};
        bool hidden = false;
        const std::string_view modifiers = part->source.empty() ? "" : part->source.substr(1, part->source.size() - 2);
        for (const std::string_view modifier : split_code(modifiers, ";")) {
            if (modifier.starts_with("if ")) part->code = modifier.substr(3);
            if (modifier.starts_with("unless ")) part->code = cat("not (", modifier.substr(7), ')');
            hidden = hidden || among(ascii_lower(modifier), "note notes n.b. todo fixme javascript css") ||
                     modifier.starts_with("note ");
        }
        if (hidden) {
            draft_.add(comment_node(cat(part->source, part->body)));
            note(macro, false);
        } else if (part->code.empty()) {
            read_within(part->body, draft_);
        } else {
            const bool has_else = part + 1 != parts.end() && part[1].source.starts_with("[else");
            note(macro, add_branches({part, part + (has_else ? 2 : 1)}));
            part += has_else ? 1 : 0;
        }
    }
}

} // namespace tabook
