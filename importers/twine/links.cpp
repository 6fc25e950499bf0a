// A passage's links and pictures: that part of `PassageReader`.
#include "filter/base/text.hpp"
#include "importers/twine/passage.hpp"

#include <algorithm>

namespace tabook {
namespace {

/// The label and target of what stands between `[[` and `]]`.
std::pair<std::string_view, std::string_view> split_link(std::string_view inside, bool bar_first) {
    inside = inside.substr(0, inside.find("]["));
    const std::size_t right = inside.rfind("->");
    const std::size_t left = inside.find("<-");
    const std::size_t bar = inside.rfind('|');
    if (left != npos && (right == npos || (bar_first && left < right)))
        return {inside.substr(left + 2), trim(inside.substr(0, left))};
    if (right != npos) return {inside.substr(0, right), trim(inside.substr(right + 2))};
    if (bar != npos) return {inside.substr(0, bar), trim(inside.substr(bar + 1))};
    return {inside, trim(inside)};
}

/// The arguments of `either(...)` or `(either: ...)`.
std::vector<std::string_view> choices_of(std::string_view code) {
    if (code.starts_with('`') && code.size() > 2) code = code.substr(1, code.size() - 2);
    const bool either = (code.starts_with("either(") || code.starts_with("(either:")) && code.ends_with(')');
    return either ? split_code(code.substr(code[0] == '(' ? 8 : 7, code.size() - (code[0] == '(' ? 9 : 8)), ",")
                  : std::vector<std::string_view>();
}

/// The passages that a target with a variable or a macro in it, such as `$colour door`, could come to.
std::vector<std::string> passages_like(std::string_view target, const StoryContext& story) {
    constexpr std::size_t most = 20;
    const std::size_t start = std::min(target.find_first_of("$(<"), target.size());
    const auto macro = macro_at(target.substr(start), story.story.format);
    std::vector<std::string> names;
    if (!macro || macro->text == target) return names;
    for (const auto& [name, section] : story.names)
        if (name.starts_with(target.substr(0, start)) && name.ends_with(target.substr(start + macro->text.size())) &&
            names.size() < most)
            names.push_back(name);
    return names;
}

} // namespace

bool PassageReader::take_link() {
    if (const std::size_t marks = rest_.starts_with("![") ? 2 : 1;
        !breaks_lines() && rest_[marks - 1] == '[' && !rest_.substr(marks).starts_with('[')) {
        const std::string_view whole = span(rest_.substr(0, marks), ")");
        const std::size_t middle = whole.find(']');
        if (middle == npos || whole[middle + 1] != '(' || (setting_.in_label && marks == 1)) return false;
        const std::string_view label = whole.substr(marks, middle - marks);
        const std::string target(whole.substr(middle + 2, whole.find_first_of(" )", middle) - middle - 2));
        marks == 2 ? add_image(whole, target, label) : add_link(label, target, whole);
        return take(whole.size());
    }
    if (setting_.in_label) return false;
    if (const std::string_view image = wiki_ ? span("[img[", "]]") : ""; !image.empty()) {
        const std::string_view inside = image.substr(5, image.size() - 7);
        const auto [title, path] = split_link(inside, true);
        add_image(image, std::string(path), title == path ? "" : title);
        if (contains(inside, "]["))
            add_written_link(cat("[[", split(inside.substr(inside.find("][") + 2), ']')[0], "]]"));
        return take(image.size());
    }
    std::string_view link = rest_.starts_with("[[[") ? "" : span("[[", "]]");
    if (link.empty() || link.find("[[", 2) != npos) return false;
    if (contains(link, "][") && std::ranges::count(link, '[') > std::ranges::count(link, ']') &&
        rest_.substr(link.size()).starts_with(']'))
        link = rest_.substr(0, link.size() + 1);
    add_written_link(link);
    return take(link.size());
}

void PassageReader::add_image(std::string_view source, const std::string& path, std::string_view description) {
    if (path.starts_with("data:image/") || contains(path, "://") || story_.has_image(path))
        draft_.add({Image{path}, inlines_in(description, true)});
    else
        lose(source, cat("shows ", quote(path), ", which is not beside the new book"));
}

void PassageReader::add_written_link(std::string_view link, std::string_view body) {
    const std::string_view inside = link.substr(2, link.size() - 4);
    const auto [label, target] = split_link(inside, wiki_);
    const std::size_t setter = inside.find("][");
    add_link(wiki_ ? unquoted(label) : std::string(label), target, link,
             setter == npos ? std::string(body) : cat("<<set ", inside.substr(setter + 2), ">>", body));
}

std::optional<std::string> PassageReader::section_for(std::string_view target) {
    for (const std::string& name : {std::string(trim(target)), unquoted(target)})
        if (const auto found = story_.names.find(name); found != story_.names.end()) {
            story_.referrers[name].insert(section_.passage.name);
            return found->second;
        }
    // One of several, by the dice, in a section of its own.
    const std::vector<std::string_view> choices = choices_of(trim(target));
    if (choices.empty() ||
        !std::ranges::all_of(choices, [&](std::string_view each) { return story_.names.contains(unquoted(each)); }))
        return std::nullopt;
    if (choices.size() == 1) return section_for(choices[0]);
    story_.ledger.need_rules();
    std::string rules = cat("{roll 1d", choices.size(), '}');
    for (std::size_t i = 0; i < choices.size(); ++i)
        append(rules, "\n{if roll = ", i + 1, "; go ", section_for(choices[i]).value(), '}');
    std::string name = story_.giver.like(section_.passage.name + " chance");
    story_.extras.insert(story_.extras.end(), {section_heading(name), {Paragraph{}, only({Unsafe{rules}})}});
    return name;
}

void PassageReader::add_choice(Nodes label, const std::string& section, const std::vector<std::string>& steps) {
    const std::string words = story_.gordian ? plain_text(label) : "";
    if (among(words, "turnto Turnto")) draft_.add_text(cat(words[0], "urn to "));
    Node link = among(words, "turnto Turnto #") ? bare_link(section) : Node{Link{'#' + section}, label};
    if (section_.rules >= section_.rules_wanted) {
        section_.has_link = true;
        draft_.add(std::move(link));
        if (!steps.empty()) draft_.add({Unsafe{cat('{', join(steps, "; "), '}')}});
        return;
    }
    for (Node& node : label) draft_.add(std::move(node));
    std::vector<std::string> all;
    for (const std::string& condition : setting_.conditions) all.push_back("if " + condition);
    all.insert(all.end(), steps.begin(), steps.end());
    Nodes choice = only(std::move(link));
    if (!all.empty()) choice.push_back({Unsafe{cat('{', join(all, "; "), '}')}});
    section_.foot.push_back({Item{}, only({Paragraph{true}, std::move(choice)})});
}

void PassageReader::offer_all(std::string_view label, const std::vector<std::string>& passages) {
    for (Node& node : inlines_in(label, true)) draft_.add(std::move(node));
    for (const std::string& name : passages) {
        draft_.add_text(&name == passages.data() ? " (" : ", ");
        add_choice(only(text_node(name)), story_.names.at(name), {});
        story_.referrers[name].insert(section_.passage.name);
    }
    if (!passages.empty()) draft_.add_text(")");
}

/// Nothing unless all that the code does is simple changes, which a choice can carry.
std::vector<std::string> PassageReader::steps_of(std::string_view code) {
    std::vector<std::string> steps;
    std::vector<Macro> macros;
    for (code = trim(code); !code.empty(); code = trim(code.substr(macros.back().text.size()))) {
        const auto macro = macro_at(code, format_);
        if (!macro || macro->word != "set") return {};
        for (const std::string_view statement : split_code(macros.emplace_back(*macro).arguments, ",;")) {
            const auto change = change_of(statement, story_.ledger, section_.passage.name, setting_.sure);
            if (!change || !change->simple) return {};
            steps.push_back(change->rule);
        }
    }
    for (const Macro& macro : macros) note(macro, true);
    return steps;
}

void PassageReader::add_link(std::string_view label, std::string_view target, std::string_view source,
                             std::string_view body) {
    const std::string shown = trim(label).empty() ? unquoted(target) : std::string(label);
    const std::vector<std::string> steps = steps_of(body);
    const bool runs_more = steps.empty() && !trim(body).empty();
    if (const auto section = section_for(target)) {
        if (runs_more) read_unsure(body);
        return add_choice(inlines_in(shown, true), *section, steps);
    }
    read_unsure(body);
    if (contains(target, "://") || target.starts_with("mailto:"))
        return draft_.add({Link{unquoted(target)}, inlines_in(shown, true)});
    if (target == "previous()") {
        std::set<std::string> from = story_.referrers[section_.passage.name];
        // Matter and special passages have links too, but no choice can lead back to them.
        std::erase_if(from, [&](const std::string& name) { return !story_.names.contains(name); });
        if (from.size() == 1) return add_choice(inlines_in(shown, true), story_.names.at(*from.begin()), {});
        offer_all(shown, {from.begin(), from.end()});
        return lose(source, "leads back to wherever the reader came from, so each such passage is offered");
    }
    const std::vector<std::string> candidates = passages_like(target, story_);
    offer_all(shown, candidates);
    lose(source,
         cat("links to ", quote(target),
             candidates.empty() ? ", which is no passage" : ", so every passage that this could mean is offered"));
}

void PassageReader::go_to(std::string_view target, std::string_view source) {
    if (is_written_link(target)) target = split_link(target.substr(2, target.size() - 4), true).second;
    const auto section = story_.has_sheet && setting_.sure ? section_for(target) : std::nullopt;
    if (section)
        add_rule("go " + *section);
    else
        add_link(choices_of(target).empty() ? "" : "…", target, source);
}

} // namespace tabook
