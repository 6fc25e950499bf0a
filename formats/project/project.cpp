#include "formats/project/project.hpp"

#include "filter/base/decode.hpp"
#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"
#include "filter/prose/check.hpp"
#include "filter/read/folder.hpp"
#include "filter/read/read.hpp"
#include "formats/compose/rule_words.hpp"
#include "formats/numbering/locking.hpp"
#include "formats/numbering/numbering.hpp"
#include "formats/project/demo.hpp"
#include "formats/project/languages.hpp"
#include "formats/project/series.hpp"

namespace tabook {
namespace {

/// A folder by its own name, not as "story/" or ".".
fs::path named_path(const fs::path& path) {
    const fs::path bare = path.has_filename() ? path : path.parent_path();
    return among(bare.filename().string(), ". ..") ? bare / ".." / fs::canonical(bare).filename() : bare;
}

/// Loads the files, and the Markdown files of the folders.
std::vector<Place> load_sources(const ProjectRequest& request, ReadOptions& reading, Workspace& workspace) {
    const auto is_folder = [](const fs::path& path) { return path != "-" && fs::is_directory(path); };
    const bool any_folder = std::ranges::any_of(request.paths, is_folder);
    std::vector<Place> files;
    for (const fs::path& path : request.paths) {
        workspace.sought.merge(folders_below(path));
        if (!workspace.sources.files.exists(path)) require_source(path);
        if (is_folder(path)) reading.resource_paths.push_back(path);
        for (const fs::path& file : is_folder(path) ? markdown_files(path) : std::vector{path}) {
            workspace.sought.insert(file);
            files.push_back(load_source(workspace.sources, file, workspace.diagnostics, request.encoding));
            if (any_folder)
                reading.file_names.push_back(name_for_file(file, is_folder(path) ? path : path.parent_path()));
        }
    }
    return files;
}

/// Where the lock is, or would be written.
fs::path find_lock(const Project& project, const fs::path& source) {
    const Settings& settings = project.book.settings;
    if (settings.given_as_flag("lock")) return settings.lock;
    if (source == "-" && settings.lock.empty()) return {};
    fs::path path = source.parent_path() / (settings.lock.empty() ? project.stem + ".lock" : settings.lock);
    if (!lies_within(path, source.parent_path()) && !lies_within(path, "."))
        throw Refusal{{Problem::bad_setting, settings.place_of("lock"),
                       cat("the lock ", quote(path.string()), " leads outside the book's folder"),
                       "keep it beside the source, or name it with --lock"}};
    return path;
}

/// A folder's lock stands beside it, and a file's beside the file. Whoever builds the one in place of the other has a
/// lock that is not found.
void report_other_lock(const Project& project, const fs::path& source, Workspace& workspace) {
    if (source == "-" || !project.book.settings.lock.empty()) return;
    std::set<fs::path> others;
    if (!fs::is_directory(source) && !workspace.sources.files.exists(project.lock_path) && source.has_parent_path())
        others.insert(named_path(source.parent_path()) += ".lock");
    for (const Source& each : workspace.sources)
        if (fs::is_directory(source) && lies_within(each.path(), source))
            others.insert(fs::path(each.path()).replace_extension(".lock"));
    for (const fs::path& other : others)
        if (std::error_code unknown; fs::is_regular_file(other, unknown))
            workspace.diagnostics.add(Problem::stale_lock, {},
                                      cat(other.string(), " is not used, as the lock of ", source.string(), " is ",
                                          project.lock_path.string()),
                                      cat("to keep its numbers, move it there, or give --lock=", other.string()));
}

std::optional<Lock> read_lock(const Project& project, const ProjectRequest& request, Workspace& workspace) {
    const Settings& settings = project.book.settings;
    if (!workspace.sources.files.exists(project.lock_path)) {
        if (!settings.lock.empty() && request.lock_use == LockUse::read && !request.no_lock)
            workspace.diagnostics.add(Problem::bad_setting, settings.place_of("lock"),
                                      cat("there is no lock ", quote(project.lock_path.string())),
                                      "`tabook lock` makes it");
        return std::nullopt;
    }
    if (const std::string flag = request.no_lock ? "no-lock" : shuffle_flag(settings); !flag.empty()) {
        workspace.diagnostics.add(Problem::lock_set_aside, {},
                                  cat("--", flag, " sets ", project.lock_path.string(),
                                      " aside, so the numbers may differ from other editions'"),
                                  "leave the flag out to use the lock");
        return std::nullopt;
    }
    return parse_lock(workspace.sources, load_source(workspace.sources, project.lock_path, workspace.diagnostics),
                      workspace.diagnostics);
}

/// Rules that have no words, and words that have no rule.
void check_words(const Project& project, Workspace& workspace) {
    if (workspace.diagnostics.has_errors()) return;
    check_rule_words(project.book, project.wording, workspace.diagnostics);
    check_prose_rules(project.book, workspace.sources, workspace.diagnostics);
}

void give_numbers(Project& project, const ProjectRequest& request, Workspace& workspace) {
    project.lock_path = find_lock(project, request.paths.empty() ? "-" : named_path(request.paths[0]));
    if (!request.paths.empty() && !request.no_lock) report_other_lock(project, named_path(request.paths[0]), workspace);
    if (!project.lock_path.empty()) workspace.sought.insert(project.lock_path);
    const std::optional<Lock>& lock = project.lock = read_lock(project, request, workspace);
    if (lock) project.locked = locked_numbers(project.book, *lock);
    for (std::size_t i = 0; lock && i < project.book.sections.size(); ++i)
        if (Section& section = project.book.sections[i]; section.pin_is_guessed && (*project.locked)[i] != section.pin)
            section.pin = 0;
    auto numbers = number_sections(project.book, project.locked, workspace.diagnostics);
    if (workspace.diagnostics.has_errors()) return;
    project.numbers = std::move(*numbers);
    if (lock && request.lock_use != LockUse::rewrite) report_changes(project.book, *lock, project.numbers, workspace);
}

} // namespace

void require_source(const fs::path& path) {
    std::error_code unknown;
    if (path == "-" || fs::exists(path, unknown) || unknown) return;
    std::vector<std::string> names;
    for (const auto& entry : fs::directory_iterator(path.parent_path() / ".", unknown))
        if (entry.path().extension() == ".md") names.push_back(entry.path().filename().string());
    std::ranges::sort(names);
    const auto meant = Suggester(names).nearest(path.stem().string() + ".md");
    throw Failure(cat("cannot read ", path.string(), ": No such file or directory",
                      meant ? cat("\ndid you mean ", (path.parent_path() / *meant).string(), '?') : ""));
}

Job Project::job(Workspace& workspace) const {
    return {book, workspace.sources, numbers, wording, theme, workspace.diagnostics, epoch, data_folders};
}

std::vector<fs::path> Project::inputs_and_lock() const {
    std::vector<fs::path> paths = inputs;
    paths.push_back(lock_path);
    return paths;
}

Project load_project(const ProjectRequest& request, Workspace& workspace) {
    ReadOptions reading{
        .unsafe_html = request.unsafe_html, .resource_paths = request.resource_paths, .sought = &workspace.sought};
    const std::vector<Place> files = load_sources(request, reading, workspace);
    const fs::path first = named_path(request.paths[0]);
    const std::string stem = first == "-" ? "" : (fs::is_directory(first) ? first.filename() : first.stem()).string();
    Manuscript manuscript = read_settings(workspace.sources, files, stem, request.flags, workspace.diagnostics);
    std::shared_ptr<const Project> original = load_original(manuscript, request, workspace);
    if (original) inherit_from(*original, request, manuscript, reading, workspace);
    Wording wording(manuscript.settings, workspace.diagnostics);
    reading.quotes = wording.quotes();
    open_series(manuscript.settings, request, reading, workspace);
    Project project{read_book(manuscript, workspace.sources, reading, workspace.diagnostics), std::move(wording)};
    check_words(project, workspace);
    project.stem = stem.empty() ? "book" : stem;
    if (const Settings& settings = project.book.settings; !settings.theme.empty() || !settings.css.empty()) {
        AssetResolver resolver(project.book.assets, workspace.sources, reading.resource_paths, reading.sought,
                               workspace.diagnostics);
        project.theme = Theme(settings, resolver, workspace.sources, workspace.diagnostics);
    }
    for (const Source& source : workspace.sources) project.inputs.push_back(source.path());
    for (const Asset& asset : project.book.assets) project.inputs.push_back(asset.path);
    project.epoch = request.epoch;
    project.data_folders = request.data_folders;
    project.paths = request.paths;
    project.bodies = std::move(manuscript.bodies);
    project.assignments = std::move(manuscript.assignments);
    project.original = std::move(original);
    if (project.original)
        follow_original(project, request, workspace);
    else
        give_numbers(project, request, workspace);
    if (!project.book.settings.demo_until.empty() && !project.numbers.empty() && request.lock_use == LockUse::read)
        cut_to_demo(project, workspace.diagnostics);
    return project;
}

std::optional<Project> load_sound_project(const ProjectRequest& request, Workspace& workspace) {
    try {
        Project project = load_project(request, workspace);
        if (!workspace.diagnostics.has_errors()) return project;
    } catch (const Refusal& refusal) {
        workspace.diagnostics.add(refusal.diagnostic);
    }
    return std::nullopt;
}

Project project_of(Book book, Wording wording, Workspace& workspace) {
    Project project{std::move(book), std::move(wording)};
    check_words(project, workspace);
    give_numbers(project, {}, workspace);
    return project;
}

} // namespace tabook
