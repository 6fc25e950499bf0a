#include "cli/project.hpp"

#include "cli/delivery.hpp"
#include "cli/progress.hpp"
#include "filter/decode.hpp"
#include "filter/folder.hpp"
#include "filter/read.hpp"
#include "filter/suggest.hpp"
#include "filter/text.hpp"
#include "formats/locking.hpp"
#include "formats/numbering.hpp"

#include <cstdlib>

namespace tabook {
namespace {

std::optional<long long> source_date_epoch() {
    constexpr long long year_10000 = 253'402'300'800;
    const char* text = std::getenv("SOURCE_DATE_EPOCH");
    if (text == nullptr || *text == '\0') return std::nullopt;
    const auto seconds = parse_integer(text);
    if (!seconds || *seconds < 0 || *seconds >= year_10000)
        throw Failure(cat("SOURCE_DATE_EPOCH must be a number of seconds, not ", quote(text)));
    return seconds;
}

/// A folder by its own name, not as "story/" or ".".
fs::path named_path(const fs::path& path) {
    const fs::path bare = path.has_filename() ? path : path.parent_path();
    return among(bare.filename().string(), ". ..") ? bare / ".." / fs::canonical(bare).filename() : bare;
}

/// Loads the files, and the Markdown files of the folders.
std::vector<Place> load_sources(const std::vector<fs::path>& paths, LinkOptions& links, Report& report) {
    const auto is_folder = [](const fs::path& path) { return path != "-" && fs::is_directory(path); };
    const bool any_folder = std::ranges::any_of(paths, is_folder);
    std::vector<Place> files;
    for (const fs::path& path : paths) {
        require_source(path);
        if (is_folder(path)) links.resource_paths.push_back(path);
        for (const fs::path& file : is_folder(path) ? markdown_files(path) : std::vector{path}) {
            files.push_back(load_source(report.sources, file, report.diagnostics));
            if (any_folder)
                links.file_names.push_back(name_for_file(file, is_folder(path) ? path : path.parent_path()));
        }
    }
    return files;
}

/// Where the lock is, or would be written.
fs::path find_lock(const Project& project, const Options& options) {
    const Settings& settings = project.book.settings;
    const fs::path source = named_path(options.arguments[0]);
    if (settings.given_as_flag("lock")) return settings.lock;
    if (source == "-" && settings.lock.empty()) return {};
    fs::path path = source.parent_path() / (settings.lock.empty() ? project.stem + ".lock" : settings.lock);
    if (!lies_within(path, source.parent_path()) && !lies_within(path, "."))
        throw Refusal{{Problem::bad_setting, settings.place_of("lock"),
                       cat("the lock ", quote(path.string()), " leads outside the book's folder"),
                       "keep it beside the source, or name it with --lock"}};
    return path;
}

std::optional<Lock> read_lock(const Project& project, const Options& options, Report& report) {
    const Settings& settings = project.book.settings;
    if (!fs::exists(project.lock_path)) {
        if (!settings.lock.empty() && !among(options.command, "lock tune") && !options.has("no-lock"))
            report.diagnostics.add(Problem::bad_setting, settings.place_of("lock"),
                                   cat("there is no lock ", quote(project.lock_path.string())),
                                   "`tabook lock` makes it");
        return std::nullopt;
    }
    if (const std::string flag = options.has("no-lock") ? "no-lock" : shuffle_flag(settings); !flag.empty()) {
        report.diagnostics.add(Problem::lock_set_aside, {},
                               cat("--", flag, " sets ", project.lock_path.string(),
                                   " aside, so the numbers may differ from other editions'"),
                               "leave the flag out to use the lock");
        return std::nullopt;
    }
    return parse_lock(report.sources, load_source(report.sources, project.lock_path, report.diagnostics),
                      report.diagnostics);
}

} // namespace

void give_numbers(Project& project, const Options& options, Report& report) {
    project.inputs.push_back(project.lock_path = find_lock(project, options));
    const std::optional<Lock> lock = read_lock(project, options, report);
    if (lock) project.locked = locked_numbers(project.book, *lock);
    auto numbers = number_sections(project.book, project.locked, report.diagnostics);
    if (report.diagnostics.has_errors()) return;
    project.numbers = std::move(*numbers);
    // A command that writes the lock is the remedy for all that could be said of it.
    if (lock && options.command != "lock" && !options.has("write"))
        report_changes(project.book, *lock, project.numbers, report.diagnostics);
}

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

Job Project::job(Report& report) const {
    return {book,
            report.sources,
            numbers,
            wording,
            theme,
            report.diagnostics,
            source_date_epoch(),
            progress_line("deriving keys", !report.json)};
}

Project load_project(const Options& options, Report& report) {
    if (options.arguments.empty())
        throw Failure(cat("no book was named\ngive its Markdown file, as in: tabook ",
                          options.command == "build" ? "--format=site" : options.command, " book.md"));
    LinkOptions links = options.link_options();
    const std::vector<Place> files = load_sources(options.arguments, links, report);
    const fs::path first = named_path(options.arguments[0]);
    const std::string stem = first == "-" ? "" : (fs::is_directory(first) ? first.filename() : first.stem()).string();
    const Manuscript manuscript = read_settings(report.sources, files, stem, options.settings, report.diagnostics);
    Wording wording(manuscript.settings, report.diagnostics);
    Project project{read_book(manuscript, report.sources, wording.quotes(), links, report.diagnostics),
                    std::move(wording)};
    project.stem = stem.empty() ? "book" : stem;
    if (const Settings& settings = project.book.settings; !settings.theme.empty() || !settings.css.empty()) {
        Shelf shelf(project.book.assets, report.sources, links.resource_paths, report.diagnostics);
        project.theme = Theme(settings, shelf, report.sources, report.diagnostics);
    }
    for (const Source& source : report.sources) project.inputs.push_back(source.path());
    for (const Asset& asset : project.book.assets) project.inputs.push_back(asset.path);
    give_numbers(project, options, report);
    report.summarise(summarise(project.book), options.command == "check");
    return project;
}

void save_lock(const Project& project, const Numbers& numbers, Report& report) {
    if (project.lock_path.empty())
        throw Failure("a book from standard input has no lock beside it\nname one with --lock=book.lock");
    std::vector<fs::path> others = project.inputs;
    others.pop_back();
    Delivery delivery(others);
    delivery.file(project.lock_path, write_lock(make_lock(project.book, numbers)), true);
    delivery.commit();
    report.wrote(project.lock_path, "lock", count_of(numbers.size(), "section"));
}

} // namespace tabook
