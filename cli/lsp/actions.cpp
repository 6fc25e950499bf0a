// Changing the book: the fixes of `check`, a section for a dead link, and renaming.
#include "cli/lsp/features.hpp"

#include "filter/base/text.hpp"
#include "filter/model/heading_names.hpp"
#include "formats/project/renaming.hpp"

namespace tabook::lsp {
namespace {

Json action(const Query& query, const Fix& fix) {
    Json changes = Json::object();
    for (const Replacement& each : fix.edit)
        changes[query.uri(each.place)].push_back({{"range", query.range(each.place)}, {"newText", each.text}});
    const std::string title = cat(static_cast<char>(std::toupper(fix.title[0])), fix.title.substr(1));
    return {{"title", title}, {"kind", "quickfix"}, {"isPreferred", fix.sure}, {"edit", {{"changes", changes}}}};
}

/// The name that a diagnostic finds no section for, or nothing.
std::string missing_section(const Analysis& book, const Diagnostic& fault) {
    if (fault.problem != Problem::dead_link && fault.problem != Problem::unknown_name &&
        fault.problem != Problem::bad_rule)
        return {};
    for (const Mention& each : book.mentions)
        if (each.kind == Mention::Kind::section && touches(each.place, fault.place) &&
            book.definition_of(each) == nullptr)
            return each.name;
    // Brackets that name nothing are mere text.
    const std::string_view text = book.sources().text_at(fault.place);
    const bool is_bracketed = fault.problem == Problem::unknown_name && text.starts_with('[') && text.ends_with(']');
    return is_bracketed ? std::string(text.substr(1, text.size() - 2)) : "";
}

/// Below the section that leads to it, or else below the last one.
std::optional<Fix> new_section(const Analysis& book, const std::string& name, Place link) {
    const Book& whole = book.project->book;
    const Section* above = &whole.sections.back();
    for (const Section& section : whole.sections)
        if (section.place.file == link.file && section.place.offset <= link.offset) above = &section;
    const auto passages = book.passages();
    const auto found = std::ranges::find(passages, above, &std::pair<const Passage*, Place>::first);
    const bool is_named = is_bare_name(name) || is_pin(name);
    if (found == passages.end() || above->whole_file || (!is_named && !is_bare_name(github_anchor(name)))) return {};
    const std::string_view text = book.sources().text_at(found->second);
    const std::string heading = cat(std::string(static_cast<std::size_t>(whole.heading_level), '#'), ' ', name,
                                    is_named ? "" : cat(" {#", github_anchor(name), '}'));
    const Place end = found->second.part(text.find_last_not_of('\n') + 1, 0);
    return Fix{cat("create the section ", quote(name)), {{end, cat("\n\n", heading, "\n\n")}}};
}

/// As `tabook rename` takes it.
std::string full_name(const Mention& mention) {
    if (mention.kind == Mention::Kind::heading) return mention.name;
    return cat(mention.kind == Mention::Kind::section ? "section:" : "sheet:", mention.name);
}

const Mention& renamed_at(const Query& query) {
    const Mention* mention = query.book.mention_at(query.cursor());
    if (mention == nullptr) throw Failure("put the cursor on the name of a section, or of something on the sheet");
    if (query.book.workspace.diagnostics.has_errors()) throw Failure("the book has errors to be mended first");
    return *mention;
}

} // namespace

std::vector<Fix> fixes_for(const Analysis& book, const Diagnostic& fault) {
    std::vector<Fix> fixes;
    if (fault.fix) fixes.push_back(*fault.fix);
    if (const std::string name = book.project ? missing_section(book, fault) : ""; !name.empty())
        if (const auto fix = new_section(book, name, fault.place)) fixes.push_back(*fix);
    if (fault.problem != Problem::prose_rule) return fixes;
    if (const std::string_view words = book.sources().text_at(fault.place);
        words.find_first_of("*_[]|") == npos && !contains(words, "\n\n"))
        fixes.push_back({"mark it as mere prose", {{fault.place, cat('[', words, "]{.prose}")}}});
    return fixes;
}

Json code_actions(const Query& query) {
    const Place stretch = query.stretch();
    Json actions = Json::array();
    for (const Diagnostic& each : query.book.diagnostics)
        if (touches(each.place, stretch))
            for (const Fix& fix : fixes_for(query.book, each)) actions.push_back(action(query, fix));
    return actions;
}

Json prepare_rename(const Query& query) {
    const Mention& mention = renamed_at(query);
    return {{"range", query.range(mention.place)},
            {"fullName", full_name(mention)},
            {"placeholder", mention.name.substr(mention.name.find('.') + 1)}};
}

Json rename(const Query& query) {
    const Mention& mention = renamed_at(query);
    const Project& project = *query.book.project;
    const Renaming renaming = plan_renaming(project.book, full_name(mention),
                                            query.params.at("newName").get<std::string>(), project.lock.has_value());
    Json changes = Json::object();
    for (const FileChange& change : renamed_files(project, query.book.request, query.book.sources(), renaming))
        changes[query.library.uri_for(change.path)] = text_edits(change);
    return {{"changes", std::move(changes)}};
}

} // namespace tabook::lsp
