#include "cli/lsp/analysis.hpp"

#include "cli/output/attempt.hpp"
#include "filter/base/text.hpp"
#include "formats/project/checking.hpp"

namespace tabook::lsp {

Analysis::Analysis(ProjectRequest asked, const FileLayer& unsaved, const Analysis* before) : request(std::move(asked)) {
    workspace.sources.files = unsaved;
    Report report(workspace);
    attempt(workspace, report, [&] {
        project = load_project(request, workspace);
        check_editions(*project, workspace);
    });
    diagnostics = workspace.diagnostics.sorted();
    failure = report.failure();

    if (project) mentions = project->book.mentions.all();
    for (const Mention& each : mentions)
        if (each.defines) definitions.push_back({each.kind, each.name, {}, true});
    for (std::size_t i = 0; project && i < project->numbers.size(); ++i)
        numbers.emplace(project->book.sections[i].name, project->numbers[i]);
    if (before != nullptr && !project) definitions = before->definitions;
    if (before != nullptr && numbers.empty()) numbers = before->numbers;
}

std::optional<std::uint32_t> Analysis::file_of(const fs::path& path) const {
    const fs::path real = real_path(path);
    for (std::uint32_t file = 0; file < sources().size(); ++file)
        if (sources()[file].path().filename() == path.filename() && real_path(sources()[file].path()) == real)
            return file;
    return std::nullopt;
}

const Mention* Analysis::mention_at(Place cursor) const {
    const auto after = std::ranges::upper_bound(mentions, cursor, std::less{}, &Mention::place);
    if (after == mentions.begin()) return nullptr;
    const Mention& last = *std::prev(after);
    return last.place.file == cursor.file && cursor.offset <= last.place.end() ? &last : nullptr;
}

const Mention* Analysis::definition_of(const Mention& use) const {
    const Mention* found = nullptr;
    // A name that `let` sets is defined in many sections. The last one before the use is meant.
    for (const Mention& each : mentions)
        if (each.defines && each.kind == use.kind && each.name == use.name &&
            (found == nullptr || !(use.place < each.place)))
            found = &each;
    return found;
}

std::vector<std::pair<const Passage*, Place>> Analysis::passages() const {
    std::vector<std::pair<const Passage*, Place>> all;
    if (!project) return all;
    each_passage(project->book, [&](const Passage& passage, Target) {
        const Place start = passage.place;
        if (!start.known()) return;
        if (!all.empty() && all.back().second.file == start.file && all.back().second.offset <= start.offset)
            all.back().second.length = start.offset - all.back().second.offset;
        all.emplace_back(&passage, start.part(0, sources()[start.file].text().size() - start.offset));
    });
    return all;
}

const Section* Analysis::section_named(const std::string& name) const {
    if (!project) return nullptr;
    const auto found = std::ranges::find(project->book.sections, name, &Section::name);
    return found == project->book.sections.end() ? nullptr : &*found;
}

std::string Analysis::number_of(const std::string& section) const {
    return numbers.contains(section) ? cat(numbers.at(section)) : "";
}

} // namespace tabook::lsp
