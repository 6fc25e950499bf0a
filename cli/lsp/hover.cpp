// What is under the pointer, as plain text: a section's number and first lines, or what paper prints for a rule.
#include "cli/lsp/features.hpp"

#include "filter/base/text.hpp"
#include "formats/compose/worder.hpp"

namespace tabook::lsp {
namespace {

/// As paper has them. Rules can be worded only in a book without errors.
std::string printed(const Analysis& book, const Section& section) {
    const Project& project = *book.project;
    Diagnostics unheard;
    const Job job{project.book, book.sources(), project.numbers, project.wording, project.theme, unheard};
    std::vector<std::string> paragraphs;
    const Nodes blocks = project.numbers.empty() ? section.body : Worder::for_editor(job)(section);
    walk(blocks, [&](const Node& node) {
        if (node.is<Paragraph>() && !plain_text(node.children).empty()) paragraphs.push_back(plain_text(node.children));
    });
    return join(paragraphs, "\n");
}

std::string about_section(const Analysis& book, const Section& section) {
    constexpr std::size_t enough = 240;
    const std::string text = printed(book, section);
    const std::size_t cut = text.find(' ', enough);
    const std::string number = book.number_of(section.name);
    const std::string title = plain_text(section.title);
    return cat(number, number.empty() ? "" : " · ", title.empty() ? section.name : title, text.empty() ? "" : "\n",
               text.substr(0, cut), cut == npos ? "" : " …");
}

std::string about_entry(const Game& game, const std::string& key) {
    for (int index = 0; index < rules::count(game.entries); ++index)
        if (const rules::Variable& variable = game.variable(index);
            variable.key == key && variable.kind != rules::Variable::Kind::scratch && !game.entry(index).name.empty())
            return cat(game.entry(index).general_name(), " (", rules::traits_of(variable.kind).word, ')');
    return {};
}

/// What paper prints for the rule under the cursor, if any.
std::string about_rule(const Analysis& book, Place cursor) {
    if (book.project->numbers.empty()) return {};
    for (const Section& section : book.project->book.sections) {
        const auto is_here = [&](const SectionRule& rule) {
            return std::ranges::any_of(rule.clauses,
                                       [&](const Clause& clause) { return touches(clause.place, cursor); });
        };
        const auto rule = std::ranges::find_if(section.rules, is_here);
        if (rule == section.rules.end()) continue;
        Section alone = section;
        alone.body.clear();
        walk(section.body, [&](const Node& node) {
            if (node.is<Rule>() && &section.rules[node.as<Rule>()->index] == &*rule)
                alone.body = only(is_block(node) ? node : Node{Paragraph{}, only(node)});
        });
        const std::string words = printed(book, alone);
        return words.empty() ? "Paper prints nothing for this rule." : "On paper: " + words.substr(0, words.find('\n'));
    }
    return {};
}

} // namespace

Json hover(const Query& query) {
    const Analysis& book = query.book;
    if (!book.project) return nullptr;
    const Mention* mention = book.mention_at(query.cursor());
    std::vector<std::string> parts{about_rule(book, query.cursor())};
    if (mention != nullptr && mention->kind == Mention::Kind::section && book.section_named(mention->name) != nullptr)
        parts.push_back(about_section(book, *book.section_named(mention->name)));
    if (mention != nullptr && mention->kind == Mention::Kind::entry && book.project->book.game)
        parts.push_back(about_entry(*book.project->book.game, mention->name));
    std::erase(parts, "");
    if (parts.empty()) return nullptr;
    Json answer{{"contents", {{"kind", "plaintext"}, {"value", join(parts, "\n\n")}}}};
    if (mention != nullptr) answer["range"] = query.range(mention->place);
    return answer;
}

} // namespace tabook::lsp
