// tabook import: a manuscript with typed numbers, or a Twine story, as a Markdown source.
#include "importers/twine/import.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/editing.hpp"
#include "cli/commands/import_rules.hpp"
#include "cli/commands/starters.hpp"
#include "cli/output/delivery.hpp"
#include "cli/platform/system.hpp"
#include "filter/base/decode.hpp"
#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "formats/markdown/writer.hpp"
#include "formats/numbering/lock.hpp"
#include "formats/project/project.hpp"
#include "importers/sheet/sheet.hpp"
#include "importers/typed/import.hpp"
#include "importers/typed/text.hpp"
#include "templates/embedded.hpp"

#include <algorithm>

namespace tabook {
namespace {

/// Standard output, a pipe or a device, beside which nothing can be put.
bool is_stream(const fs::path& output) { return output == "-" || fs::is_other(output); }

fs::path lock_beside(fs::path book) { return book.replace_extension(".lock"); }

/// Those of a kind in and below a folder.
std::vector<fs::path> files_below(const fs::path& path, const auto& is_wanted) {
    std::vector<fs::path> found;
    for (const fs::path& folder : folders_below(path))
        for (const auto& entry : fs::directory_iterator(folder))
            if (is_wanted(entry.path()))
                found.push_back((path / fs::relative(folder, path) / entry.path().filename()).lexically_normal());
    std::ranges::sort(found);
    return found;
}

/// Its front page first, and then by their names, with 2 before 10.
std::vector<fs::path> pages_below(const fs::path& folder) {
    std::vector<fs::path> pages = files_below(folder, [](const fs::path& file) { return is_web_page(file, ""); });
    std::ranges::stable_sort(pages, {}, [](const fs::path& page) {
        const std::string path = page.string();
        return std::tuple(!among(page.stem().string(), "index title"),
                          path.substr(0, path.find_last_not_of("0123456789", path.find_last_of("0123456789")) + 1),
                          path.size());
    });
    return pages;
}

/// The files that are named, and the Twee files in and below the folders, or else their web pages.
std::vector<fs::path> files_of(const std::vector<fs::path>& paths) {
    std::vector<fs::path> files;
    for (const fs::path& path : paths) {
        require_source(path);
        if (path == "-" || !fs::is_directory(path)) {
            files.push_back(path);
            continue;
        }
        std::vector<fs::path> found = files_below(path, names_twee);
        if (found.empty()) found = pages_below(path);
        if (found.empty())
            throw Failure(cat(path.string(), " holds no Twee files and no web pages\n",
                              "name a manuscript's files one by one; a folder of Markdown builds as it is"));
        files.insert(files.end(), found.begin(), found.end());
    }
    return files;
}

Imported read_all(const std::vector<fs::path>& files, const fs::path& output, const Options& options,
                  Workspace& workspace) {
    Diagnostics& diagnostics = workspace.diagnostics;
    const std::string title = make_settings({}, options.settings, diagnostics).title;
    const std::string pictures = output.stem().string() + "-pictures";
    std::vector<Place> stories;
    Pairs pages;
    Typescript script;
    std::set<std::string> bookmarks;
    const auto add = [&](const fs::path& file, Typescript own) {
        // A link may name the file.
        if (!own.blocks.empty() && own.blocks[0].page.empty()) own.blocks[0].page = file.filename().string();
        append_typescript(script, std::move(own), bookmarks);
    };
    for (const fs::path& file : files) {
        std::string bytes = read_file(file, limits::unpacked_bytes);
        const std::string folder = cat(pictures, files.size() > 1 ? cat('-', &file - files.data() + 1) : "");
        if (bytes.empty() && files.size() == 1)
            refuse_import({}, file.string() + " is empty", "save it again, and see that it holds the text");
        if (is_document(bytes)) {
            add(file, read_document(bytes, file.string(), folder, diagnostics));
        } else if (is_web_page(file, bytes)) {
            pages.emplace_back(file.string(), std::move(bytes));
        } else {
            const Place whole = add_source(workspace.sources, file, bytes, diagnostics, options.value("encoding"));
            const Source& source = workspace.sources[whole.file];
            if (is_twine(file, source.text()))
                stories.push_back(whole);
            else if (is_markdown(file, source.text()))
                add(file, read_typed_markdown(workspace.sources, whole, diagnostics, folder));
            else
                add(file, read_plain_text(source.saved().text()));
        }
    }
    if (!stories.empty() && stories.size() < files.size())
        throw Failure("some of these files are Twine's, and some are not\nimport each kind by itself");
    if (!pages.empty() && pages.size() < files.size())
        throw Failure("some of these files are web pages, and some are not\nimport each kind by itself");
    if (!stories.empty())
        return import_story(read_story(workspace.sources, stories, title, diagnostics), output.parent_path(),
                            diagnostics);
    if (!pages.empty()) script = read_site(pages, pictures, options.value("encoding"), diagnostics);
    script.about.set("title", title);
    return import_typescript(std::move(script), is_stream(output), diagnostics);
}

/// What an import writes, while it is only in memory.
struct ImportedFiles {
    fs::path path; // of the source
    std::string source;
    std::string lock{}; // empty if there is none
    Pairs pictures{};   // each one's path from the source's folder, and its bytes
};

ImportedFiles written_out(Imported&& made, const fs::path& output, Diagnostics& diagnostics) {
    ImportedFiles files{output, cat("---\n", made.front_matter, "---\n\n", source_markdown(made.blocks))};
    if (is_stream(output)) {
        if (!made.pictures.empty())
            diagnostics.add(Problem::import_loss, {}, "the pictures are not saved, as the book goes into no folder",
                            "name a file with -o");
        return files;
    }
    Lock lock;
    for (auto& [name, number] : made.numbers) lock.entries.push_back({number, std::move(name)});
    if (!lock.entries.empty()) files.lock = write_lock(std::move(lock));
    files.pictures = std::move(made.pictures);
    return files;
}

void require_free(const fs::path& path, const Options& options) {
    if (!is_stream(path) && fs::exists(fs::symlink_status(path)) && !options.has("force"))
        throw Failure(cat(path.string(), " exists already\nname another file with -o, or replace it with --force"));
}

/// The same bytes may be there already, from an import that was killed before its book was in place.
void require_free_for(std::string_view bytes, const fs::path& path, const Options& options) {
    if (!fs::is_regular_file(fs::symlink_status(path)) || read_file(path, bytes.size()) != bytes)
        require_free(path, options);
}

/// Returns the folder from which the book finds them until they are delivered.
fs::path stage_pictures(const ImportedFiles& files, const Options& options, Delivery& delivery) {
    const fs::path folder = files.path.parent_path();
    fs::path staged = folder;
    for (const auto& [path, bytes] : files.pictures) {
        if (!lies_within(folder / path, folder))
            throw Failure(cat((folder / path).parent_path().string(),
                              " leads out of the book's folder\nremove that link, or name another file with -o"));
        require_free_for(bytes, folder / path, options);
        staged = delivery.file_below(folder, path, bytes);
    }
    return staged;
}

/// Lays the files over the disk, in the folder of the staged pictures, and returns the request that loads them.
ProjectRequest lay_over_disk(const ImportedFiles& files, const fs::path& staged, Workspace& trial) {
    const fs::path book = is_stream(files.path) ? "book.md" : staged / files.path.filename();
    trial.sources.files.lay_over(book, files.source);
    if (!files.lock.empty()) trial.sources.files.lay_over(lock_beside(book), files.lock);
    return {.paths = {book},
            .resource_paths = {is_stream(files.path) ? "." : files.path.parent_path()},
            .lock_use = LockUse::try_out,
            .no_lock = files.lock.empty(),
            .data_folders = data_folders()};
}

/// Loads the book as `check` will, and refuses it at its first error.
void require_sound_book(const ImportedFiles& files, const fs::path& staged) {
    Workspace trial;
    load_sound_project(lay_over_disk(files, staged, trial), trial);
    for (const Diagnostic& error : trial.diagnostics.sorted()) {
        const bool said = is_stream(files.path) && error.problem == Problem::missing_image;
        if (severity_of(error.problem) != Severity::error || said) continue;
        const Position line =
            error.place.known() ? trial.sources[error.place.file].position(error.place.offset) : Position{};
        throw Refusal{{error.problem == Problem::too_large ? Problem::too_large : Problem::bad_import,
                       {},
                       cat("nothing is written, as the book would have an error",
                           line.after.empty() ? "" : " at " + quote(line.after), ": ", error.message),
                       error.hint}};
    }
}

} // namespace

void import_book(const Options& options, Workspace& workspace, Report& report) {
    if (options.arguments.empty())
        throw Failure("import needs a manuscript or a story\nas in: tabook import old.docx -o book.md");
    const fs::path& first = options.arguments[0];
    const fs::path output = options.has("output") ? options.value("output")
                            : first == "-"
                                ? "-"
                                : (first.has_filename() ? first : first.parent_path()).stem().string() + ".md";
    require_free(output, options);
    const std::vector<fs::path> inputs = files_of(options.arguments);
    const std::string_view starter = options.has("rules") ? embedded_file(starter_for(options)).value() : "";
    Imported made = read_all(inputs, output, options, workspace);
    if (!starter.empty() && made.has("sheet"))
        throw Failure(
            "this story brings a sheet of its own\nleave --rules out, and run `tabook check --fix` on the book");
    const std::vector<std::string> deaths = starter.empty() ? std::vector<std::string>{} : add_deaths(made, starter);
    std::string summary = cat(count_of(made.sections, "section"), made.summary,
                              made.pictures.empty() ? "" : ", " + count_of(made.pictures.size(), "picture"));
    report.record("import", {{"sections", made.sections}, {"pictures", made.pictures.size()}});
    ImportedFiles files = written_out(std::move(made), output, workspace.diagnostics);
    if (report.blocked()) return;

    Delivery delivery(inputs);
    const fs::path staged = stage_pictures(files, options, delivery);
    const auto load = [&](const std::string& source, Workspace& trial) {
        return load_project(lay_over_disk({files.path, source, files.lock}, staged, trial), trial);
    };
    if (!starter.empty()) {
        const auto [rules, prose] = add_rules(files.source, output, starter, load, workspace);
        append(summary, ", ", count_of(rules, "rule"), " made and ", prose, " left as prose");
        report.record("rules", {{"made", rules}, {"prose", prose}});
    }
    if (report.blocked()) return;
    require_sound_book(files, staged);

    std::vector<WholeFile> whole{{output, std::move(files.source), "markdown", summary}};
    if (!files.lock.empty()) {
        require_free_for(files.lock, lock_beside(output), options);
        whole.push_back({lock_beside(output), std::move(files.lock), "lock",
                         "the old numbers, which hold until you shuffle or tune"});
    }
    save_whole(whole, delivery, options, report);
    for (const std::string& name : deaths)
        report.say(cat("the section ", quote(name), " is new: the sheet sends a hero there when a score runs out"));
}

} // namespace tabook
