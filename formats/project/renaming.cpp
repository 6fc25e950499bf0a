#include "formats/project/renaming.hpp"

#include "filter/base/text.hpp"
#include "formats/compose/chapter.hpp"
#include "formats/project/languages.hpp"

#include <algorithm>

namespace tabook {
namespace {

Edit renamed_in_lock(const Project& project, const Renaming& renaming) {
    if (!project.lock || renaming.kind != Mention::Kind::section) return {};
    const Section& section = *std::ranges::find(project.book.sections, renaming.from, &Section::name);
    for (const std::string& name : {section.name, section.was})
        if (const auto entry = std::ranges::find(project.lock->entries, name, &Lock::Entry::name);
            entry != project.lock->entries.end())
            return {{entry->place.part(entry->place.length - name.size(), name.size()), renaming.to}};
    return {};
}

/// What is on the sheet is defined in the original, so a translation has only the name to change.
Edit renamed_in_translation(const Project& translation, const Sources& sources, const Renaming& renaming) {
    if (renaming.kind == Mention::Kind::section) {
        Edit edit = renaming_edit(translation.book, sources, renaming);
        const auto& sections = translation.original->book.sections;
        const bool stays =
            renaming.keeps_first || !std::ranges::find(sections, renaming.from, &Section::name)->was.empty();
        if (const auto entry = translation.record.find("section " + renaming.from);
            !stays && entry != translation.record.end())
            edit.push_back({entry->second.key, "section " + renaming.to});
        return edit;
    }
    Edit edit;
    for (const Mention& each : translation.book.mentions.all())
        if (each.kind == renaming.kind && each.name == renaming.from &&
            std::ranges::count(translation.bodies, each.place.file, &Place::file) > 0)
            edit.push_back({each.place, renaming.to.substr(renaming.to.find('.') + 1)});
    return edit;
}

struct Shown {
    std::string text;
    Place place;
};

/// The number, the words and the links' targets of each chapter of each edition.
std::vector<Shown> shown_by(Project project, const Sources& sources) {
    project.book.settings.numbers = true; // else it would show the names
    project.book.settings.proof = false;
    Diagnostics unheard;
    const Job job{project.book, sources, project.numbers, project.wording, project.theme, unheard};
    std::vector<Shown> chapters;
    for (const Edition edition : all_editions)
        for (const Chapter& chapter : compose(job, edition)) {
            std::string& text =
                chapters.emplace_back(Shown{chapter.label + plain_text(chapter.title), chapter.place}).text;
            walk(chapter.body, [&](const Node& node) {
                if (const auto* link = node.as<Link>()) append(text, '\n', link->target.index, '\n');
                if (node.is<Text>()) text += node.as<Text>()->text;
                if (node.is<Numeral>()) text += node.as<Numeral>()->text;
            });
        }
    return chapters;
}

[[noreturn]] void refuse_renaming(const Renaming& renaming, Place place, const std::string& why, std::string hint) {
    throw Refusal{{Problem::bad_rename, place,
                   cat(quote(renaming.from), " cannot be renamed to ", quote(renaming.to), ", as ", why),
                   std::move(hint)}};
}

void require_same_text(const std::vector<Shown>& before, const std::vector<Shown>& after, const Renaming& renaming) {
    const auto [old, changed] = std::ranges::mismatch(before, after, {}, &Shown::text, &Shown::text);
    if (old != before.end() || changed != after.end())
        refuse_renaming(renaming, old != before.end() ? old->place : Place{}, "what readers see here would change",
                        renaming.kind == Mention::Kind::section
                            ? cat("if [", renaming.to,
                                  "] stands in the text, it would become a link; escape it, or choose another name")
                            : "a rule without words of its own prints this name; give the rule words in brackets");
}

/// The original first.
std::vector<Project> in_all_languages(Project original, const ProjectRequest& request, Workspace& workspace) {
    std::vector<Project> books;
    if (!workspace.diagnostics.has_errors()) books = load_translations(original, request, workspace);
    books.insert(books.begin(), std::move(original));
    return books;
}

/// Reads the book and its translations as they would be.
void require_same_books(const std::vector<Project>& books, const ProjectRequest& request, const Sources& sources,
                        const FileChanges& changes, const Renaming& renaming) {
    Workspace trial;
    trial.sources.files = with_changes(sources.files, changes);
    std::vector<Project> renamed;
    try {
        renamed = in_all_languages(load_project(request, trial), request, trial);
    } catch (const Refusal& refusal) {
        trial.diagnostics.add(refusal.diagnostic);
    }
    if (trial.diagnostics.has_errors()) {
        const Diagnostic error = trial.diagnostics.first_error();
        const Source& source = trial.sources[error.place.known() ? error.place.file : 0];
        refuse_renaming(renaming, {},
                        cat("there would be an error at ", source.name(), ':', source.position(error.place.offset).line,
                            ": ", error.message),
                        "choose another name, or write that line more plainly");
    }
    for (std::size_t i = 0; i < books.size(); ++i)
        require_same_text(shown_by(books[i], sources), shown_by(std::move(renamed[i]), trial.sources), renaming);
}

/// A translation's places mean nothing to the caller, whose sources are only the first `known`.
Refusal in_words_for_caller(Diagnostic fault, const Sources& sources, std::size_t known) {
    if (fault.place.known() && fault.place.file >= known) {
        fault.message = cat(sources.file_and_line(fault.place), ": ", fault.message);
        fault.place = {};
    }
    return {{fault.problem, fault.place, fault.message, fault.hint}};
}

} // namespace

FileChanges renamed_files(const Project& project, const ProjectRequest& request, const Sources& sources,
                          const Renaming& renaming) {
    require_original(project, "rename", cat(renaming.from, ' ', renaming.to));
    Workspace all{sources};
    try {
        const std::vector<Project> books = in_all_languages(project, request, all);
        Edit edit = renaming_edit(project.book, sources, renaming);
        std::ranges::copy(renamed_in_lock(project, renaming), std::back_inserter(edit));
        for (const Project& translation : std::span(books).subspan(1))
            std::ranges::copy(renamed_in_translation(translation, all.sources, renaming), std::back_inserter(edit));
        FileChanges changes = changes_of(edit, all.sources);
        require_same_books(books, request, all.sources, changes, renaming);
        return changes;
    } catch (const Refusal& refusal) {
        all.diagnostics.add(refusal.diagnostic);
        throw in_words_for_caller(all.diagnostics.first_error(), all.sources, sources.size());
    }
}

} // namespace tabook
