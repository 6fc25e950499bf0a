#include "formats/project/renaming.hpp"

#include "filter/base/text.hpp"
#include "formats/compose/chapter.hpp"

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

/// Reads the book as it would be.
void require_same_book(const Project& project, const ProjectRequest& request, const Sources& sources,
                       const FileChanges& changes, const Renaming& renaming) {
    Workspace trial;
    trial.sources.files = with_changes(sources.files, changes);
    std::optional<Project> renamed = load_sound_project(request, trial);
    if (!renamed) {
        const Diagnostic error = trial.diagnostics.first_error();
        const Source& source = trial.sources[error.place.known() ? error.place.file : 0];
        refuse_renaming(renaming, {},
                        cat("there would be an error at ", source.name(), ':', source.position(error.place.offset).line,
                            ": ", error.message),
                        "choose another name, or write that line more plainly");
    }
    const std::vector<Shown> before = shown_by(project, sources);
    const std::vector<Shown> after = shown_by(std::move(*renamed), trial.sources);
    const auto [old, changed] = std::ranges::mismatch(before, after, {}, &Shown::text, &Shown::text);
    if (old != before.end() || changed != after.end())
        refuse_renaming(renaming, old != before.end() ? old->place : Place{}, "what readers see here would change",
                        renaming.kind == Mention::Kind::section
                            ? cat("if [", renaming.to,
                                  "] stands in the text, it would become a link; escape it, or choose another name")
                            : "a rule without words of its own prints this name; give the rule words in brackets");
}

} // namespace

FileChanges renamed_files(const Project& project, const ProjectRequest& request, const Sources& sources,
                          const Renaming& renaming) {
    Edit edit = renaming_edit(project.book, sources, renaming);
    for (Replacement& each : renamed_in_lock(project, renaming)) edit.push_back(std::move(each));
    FileChanges changes = changes_of(edit, sources);
    require_same_book(project, request, sources, changes, renaming);
    return changes;
}

} // namespace tabook
