#include "formats/project/languages.hpp"

#include "filter/base/decode.hpp"
#include "filter/base/text.hpp"
#include "filter/revise/inheritance.hpp"
#include "formats/compose/metadata.hpp"
#include "formats/numbering/numbering.hpp"
#include "formats/project/named_sources.hpp"

#include <algorithm>

namespace tabook {
namespace {

/// Loads a book on behalf of another, which only its errors concern.
Project load_other(const ProjectRequest& request, const std::string& what, Workspace& workspace) {
    Diagnostics own = std::exchange(workspace.diagnostics, {});
    std::optional<Project> project = load_sound_project(request, workspace);
    const Diagnostics theirs = std::exchange(workspace.diagnostics, std::move(own));
    if (project) return std::move(*project);
    for (Diagnostic& each : theirs.sorted()) {
        each.fix.reset(); // its files are not this command's to change
        if (severity_of(each.problem) == Severity::error) workspace.diagnostics.add(std::move(each));
    }
    throw Refusal{{Problem::bad_setting,
                   {},
                   cat(what, ' ', quote(request.paths[0].string()), " has errors"),
                   "mend them first, as all languages have the same numbers and the same game"}};
}

ProjectRequest request_for(std::vector<fs::path> paths, ProjectRequest request) {
    request.paths = std::move(paths);
    request.flags = flags_for_all_languages(std::move(request.flags));
    return request;
}

std::string paths_in_words(const std::vector<fs::path>& paths) { return join({paths.begin(), paths.end()}, " "); }

bool is_listed(const Project& translation, const Sources& sources) {
    const Settings& settings = translation.original->book.settings;
    return std::ranges::count(sources_named(settings, "translations", settings.translations, sources),
                              tidy_path(translation.paths[0])) > 0;
}

/// A translation of several files is named by its first. The others lie round that as the original's do.
std::vector<fs::path> files_like(const std::vector<fs::path>& original, const fs::path& first, const FileLayer& files) {
    std::vector<fs::path> paths{first};
    if (fs::is_directory(first) && !fs::is_directory(original[0])) return paths;
    for (const fs::path& other : std::span(original).subspan(1)) {
        const fs::path way = real_path(other).lexically_relative(real_path(tidy_path(original[0])).parent_path());
        if (const fs::path path = tidy_path(first.parent_path() / way); files.exists(path)) paths.push_back(path);
    }
    return paths;
}

void read_record(Project& project, Workspace& workspace) {
    if (project.paths[0] == "-") return;
    const fs::path& path = project.record_path = record_path(project.paths[0], fs::is_directory(project.paths[0]));
    if (!lies_within(path, path.parent_path()))
        throw Refusal{{Problem::bad_lock,
                       {},
                       cat(quote(path.string()), " leads outside the book's folder"),
                       "keep the file itself beside the translation"}};
    workspace.sought.insert(path);
    project.inputs.push_back(path);
    if (workspace.sources.files.exists(path))
        project.record = parse_record(workspace.sources, load_source(workspace.sources, path, workspace.diagnostics));
}

/// What a translation inherits is read with it, but is not to be changed to suit it.
void drop_fixes_of_original(const Project& project, Diagnostics& diagnostics) {
    for (Diagnostic& each : std::exchange(diagnostics, {}).sorted()) {
        if (std::ranges::count(project.original->bodies, each.place.file, &Place::file) > 0) each.fix.reset();
        diagnostics.add(std::move(each));
    }
}

void check_identity(const Project& project, Workspace& workspace) {
    const Settings& own = project.book.settings;
    const Settings& theirs = project.original->book.settings;
    const auto place_of = [&](const char* name) { return own.place_of(name, "translation-of"); };
    if (identifier_of(own) == identifier_of(theirs))
        workspace.diagnostics.add(
            Problem::translation_differs, place_of("identifier"),
            "this translation has the original's identifier, so stores and saves take the two for one book",
            "give it an `identifier` of its own");
    if (!own.secret.empty() && own.secret == theirs.secret)
        workspace.diagnostics.add(
            Problem::translation_differs, own.place_of("translation-of"),
            "this translation has the original's secret, so each site gives the other's pages away",
            "give it a `secret` of its own");
    if (project.paths[0] != "-" && !is_listed(project, workspace.sources))
        workspace.diagnostics.add(Problem::ignored, own.place_of("translation-of"),
                                  "the original does not list this translation, so `tune` and `rename` pass it by",
                                  "add it to `translations` in " + paths_in_words(project.original->paths));
}

} // namespace

std::shared_ptr<const Project> load_original(const Manuscript& manuscript, const ProjectRequest& request,
                                             Workspace& workspace) {
    const Settings& settings = manuscript.settings;
    const Place place = settings.place_of("translation-of");
    std::vector<std::string> values;
    for (const Assignment& given : place.known() ? manuscript.assignments : request.flags)
        if (given.key == "translation-of" && (!place.known() || given.value_place == place))
            std::ranges::copy(given.values, std::back_inserter(values));
    const auto paths = sources_named(settings, "translation-of", values, workspace.sources);
    if (request.original) {
        const auto same = [](const fs::path& a, const fs::path& b) { return real_path(a) == real_path(tidy_path(b)); };
        if (std::ranges::equal(paths, request.original->paths, same)) return request.original;
        throw Refusal{{Problem::bad_setting, place.known() ? place : manuscript.bodies[0].part(0, 0),
                       cat("this is listed as a translation of ", paths_in_words(request.original->paths),
                           ", but does not say so"),
                       "name that in its `translation-of`, or take it off the list"}};
    }
    if (paths.empty()) {
        if (!settings.translation_of.empty())
            workspace.diagnostics.add(Problem::unknown_setting, place,
                                      "translation-of names no source, so it has no effect",
                                      "give the path of the original's Markdown file or folder, as in ../book.md");
        return nullptr;
    }
    if (request.as_original)
        throw Refusal{{Problem::bad_setting, place, "a translation cannot be the original of another",
                       "name the book that was written first in both"}};
    std::vector<fs::path> allowed = request.resource_paths;
    allowed.push_back(folder_of_all({request.paths[0]}));
    for (const fs::path& path : paths)
        require_readable(path, allowed, place, "the original", ", or allow its folder with --resource-path", workspace);
    ProjectRequest theirs = request_for(paths, request);
    theirs.lock_use = LockUse::try_out;
    theirs.as_original = true;
    return std::make_shared<const Project>(load_other(theirs, "the original", workspace));
}

void inherit_from(const Project& original, const ProjectRequest& request, Manuscript& manuscript, ReadOptions& reading,
                  Workspace& workspace) {
    const std::string title = manuscript.settings.title;
    manuscript.settings = inherit_settings(original.assignments, manuscript.assignments, request.flags,
                                           workspace.sources, workspace.diagnostics);
    manuscript.settings.title = title;
    reading.resource_paths.push_back(workspace.sources[original.bodies[0].file].path().parent_path());
    for (const fs::path& path : original.paths)
        if (fs::is_directory(path)) reading.resource_paths.push_back(path);
}

void follow_original(Project& project, const ProjectRequest& request, Workspace& workspace) {
    const Project& original = *project.original;
    project.lock_path = original.lock_path;
    project.lock = original.lock;
    read_record(project, workspace);
    if (!request.original) {
        drop_fixes_of_original(project, workspace.diagnostics);
        check_identity(project, workspace);
        const Translation translation = translation_in(project, workspace.sources);
        check_translation(translation, project.record, workspace.diagnostics);
        if (request.lock_use != LockUse::rewrite) check_up_to_date(translation, project.record, workspace.diagnostics);
    }

    Numbers wanted;
    for (const auto index : original_sections(project.book, original.book))
        wanted.push_back(index ? original.numbers[*index] : 0);
    for (Section& section : project.book.sections)
        if (section.pin_is_guessed) section.pin = 0;
    project.locked = wanted;
    auto numbers = number_sections(project.book, wanted, workspace.diagnostics);
    if (workspace.diagnostics.has_errors()) return;
    project.numbers = std::move(*numbers);
    for (std::size_t i = 0; i < wanted.size(); ++i)
        if (const Section& section = project.book.sections[i]; wanted[i] != 0 && wanted[i] != project.numbers[i])
            workspace.diagnostics.add(Problem::translation_differs, section.place,
                                      cat(quote(section.name), " has the number ", project.numbers[i], " here, and ",
                                          wanted[i], " in the original"),
                                      "give the sections the original's pins, and keep each in its part");
}

Translation translation_in(const Project& project, const Sources& sources) {
    const Project& original = *project.original;
    return {project.book, original.book, words_of(project.book, project.assignments, sources),
            words_of(original.book, original.assignments, sources), sources};
}

void require_original(const Project& project, std::string_view command, std::string_view rest) {
    if (!project.original) return;
    throw Failure(cat("this is a translation, and all languages have the same names and numbers\n",
                      "see that the original lists it in `translations`, and run: tabook ", command, ' ',
                      paths_in_words(project.original->paths), rest.empty() ? "" : " ", rest));
}

std::vector<Project> load_translations(const Project& original, const ProjectRequest& request, Workspace& workspace) {
    const Settings& settings = original.book.settings;
    const Place place = settings.place_of("translations");
    const auto firsts = sources_named(settings, "translations", settings.translations, workspace.sources);
    if (firsts.size() < settings.translations.size())
        workspace.diagnostics.add(Problem::unknown_setting, place, "one of these names no source, so it is passed over",
                                  "give the path of each translation's Markdown file or folder, as in de/book.md");
    std::vector<Project> translations;
    std::shared_ptr<const Project> shared;
    std::set<fs::path> seen;
    for (const fs::path& first : firsts) {
        // They may be rewritten, so --resource-path does not reach them.
        const std::vector<fs::path> allowed{folder_of_all({original.paths[0]})};
        require_readable(first, allowed, place, "the translation", "", workspace);
        if (!seen.insert(real_path(first)).second) continue;
        ProjectRequest theirs = request_for(files_like(original.paths, first, workspace.sources.files), request);
        for (const fs::path& path : theirs.paths)
            require_readable(path, allowed, place, "the translation", "", workspace);
        if (!shared) shared = std::make_shared<const Project>(original);
        theirs.original = shared;
        translations.push_back(load_other(theirs, "the translation", workspace));
    }
    return translations;
}

void require_same_numbers(const Project& translation) {
    const Project& original = *translation.original;
    const auto refuse = [&](const Section& section, const char* fault) {
        const std::string name = paths_in_words(translation.paths);
        throw Refusal{{Problem::bad_setting, section.place,
                       cat("the languages cannot be tuned together, as ", quote(section.name), fault, name),
                       cat("`tabook check ", name, "` lists all that differs")}};
    };
    const auto indices = original_sections(translation.book, original.book);
    const std::set present(indices.begin(), indices.end());
    for (std::size_t i = 0; i < original.numbers.size(); ++i)
        if (!present.contains(i)) refuse(original.book.sections[i], " is missing from ");
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const Section& section = translation.book.sections[i];
        if (!indices[i]) refuse(section, " is only in ");
        const Section& theirs = original.book.sections[*indices[i]];
        if (translation.numbers[i] != original.numbers[*indices[i]] || section.part != theirs.part ||
            (section.pin != 0 && section.pin != theirs.pin))
            refuse(section, " is pinned or placed otherwise in ");
    }
}

fs::path record_path(const fs::path& first, bool is_folder) {
    return is_folder ? first / "original.lock" : fs::path(first).replace_extension(".original.lock");
}

} // namespace tabook
