// tabook import: a manuscript with typed numbers, or a Twine story, as a Markdown source.
#include "importers/twine/import.hpp"
#include "cli/commands/commands.hpp"
#include "cli/output/delivery.hpp"
#include "filter/base/decode.hpp"
#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "formats/markdown/writer.hpp"
#include "formats/numbering/lock.hpp"
#include "formats/project/project.hpp"
#include "importers/typed/import.hpp"
#include "importers/typed/text.hpp"

#include <algorithm>

namespace tabook {
namespace {

/// Standard output, a pipe or a device, beside which nothing can be put.
bool is_stream(const fs::path& output) { return output == "-" || fs::is_other(output); }

fs::path lock_beside(fs::path book) { return book.replace_extension(".lock"); }

/// The files that are named, and the Twee files in and below the folders.
std::vector<fs::path> files_of(const std::vector<fs::path>& paths) {
    std::vector<fs::path> files;
    for (const fs::path& path : paths) {
        require_source(path);
        if (path == "-" || !fs::is_directory(path)) {
            files.push_back(path);
            continue;
        }
        std::set<fs::path> found;
        for (const fs::path& folder : folders_below(path))
            for (const auto& entry : fs::directory_iterator(folder))
                if (names_twee(entry.path()))
                    found.insert((path / fs::relative(folder, path) / entry.path().filename()).lexically_normal());
        if (found.empty())
            throw Failure(cat(
                path.string(),
                " holds no Twee files\nname a manuscript's files one by one; a folder of Markdown builds as it is"));
        files.insert(files.end(), found.begin(), found.end());
    }
    return files;
}

Imported read_all(const std::vector<fs::path>& files, const fs::path& output, const Options& options,
                  Workspace& workspace) {
    const std::string title = make_settings({}, options.settings, workspace.diagnostics).title;
    std::vector<Place> stories;
    Typescript script;
    for (const fs::path& file : files) {
        const std::string bytes = read_file(file, limits::unpacked_bytes);
        const std::string folder =
            cat(output.stem().string(), "-pictures", files.size() > 1 ? cat('-', &file - files.data() + 1) : "");
        if (bytes.empty() && files.size() == 1)
            refuse_import({}, file.string() + " is empty", "save it again, and see that it holds the text");
        Typescript own;
        if (is_document(bytes)) {
            own = read_document(bytes, file.string(), folder, workspace.diagnostics);
        } else {
            const Place whole =
                add_source(workspace.sources, file, bytes, workspace.diagnostics, options.value("encoding"));
            const std::string_view text = workspace.sources[whole.file].text();
            if (is_twine(file, text))
                stories.push_back(whole);
            else if (among(ascii_lower(file.extension().string()), ".md .markdown .magebook"))
                own = read_typed_markdown(workspace.sources, whole, workspace.diagnostics);
            else
                own = read_plain_text(text);
        }
        if (script.about.front_matter.empty()) script.about.front_matter = own.about.front_matter;
        std::ranges::move(own.blocks, std::back_inserter(script.blocks));
        std::ranges::move(own.about.pictures, std::back_inserter(script.about.pictures));
    }
    if (!stories.empty() && stories.size() < files.size())
        throw Failure("some of these files are Twine's, and some are not\nimport each kind by itself");
    if (!stories.empty())
        return import_story(read_story(workspace.sources, stories, title, workspace.diagnostics), output.parent_path(),
                            workspace.diagnostics);
    script.about.set("title", title);
    return import_typescript(std::move(script), is_stream(output), workspace.diagnostics);
}

/// Each file to write, with its bytes.
std::map<fs::path, std::string> outputs_of(Imported&& made, const fs::path& output, Diagnostics& diagnostics) {
    std::map<fs::path, std::string> files{
        {output, cat("---\n", made.front_matter, "---\n\n", source_markdown(made.blocks))}};
    if (is_stream(output)) {
        if (!made.pictures.empty())
            diagnostics.add(Problem::import_loss, {}, "the pictures are not saved, as the book goes into no folder",
                            "name a file with -o");
        return files;
    }
    Lock lock;
    for (auto& [name, number] : made.numbers) lock.entries.push_back({number, std::move(name)});
    if (!lock.entries.empty()) files.emplace(lock_beside(output), write_lock(std::move(lock)));
    for (auto& [path, bytes] : made.pictures) {
        if (!lies_within(output.parent_path() / path, output.parent_path()))
            throw Failure(cat((output.parent_path() / path).parent_path().string(),
                              " leads out of the book's folder\nremove that link, or name another file with -o"));
        files.emplace(output.parent_path() / path, std::move(bytes));
    }
    return files;
}

void require_free(const fs::path& path, const Options& options) {
    if (!is_stream(path) && fs::exists(fs::symlink_status(path)) && !options.has("force"))
        throw Failure(cat(path.string(), " exists already\nname another file with -o, or replace it with --force"));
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
    const std::vector<fs::path> files = files_of(options.arguments);
    Imported made = read_all(files, output, options, workspace);
    const std::string summary = count_of(made.sections, "section") + made.summary;
    const std::size_t pictures = made.pictures.size();
    auto outputs = outputs_of(std::move(made), output, workspace.diagnostics);
    if (report.blocked()) return;
    Delivery delivery(files);
    for (const auto& [path, bytes] : outputs) require_free(path, options);
    for (auto& [path, bytes] : outputs) delivery.file(path, std::move(bytes), path == output);
    delivery.commit();
    report.wrote(output, "markdown", summary + (pictures > 0 ? ", " + count_of(pictures, "picture") : ""));
    if (const fs::path lock = lock_beside(output); outputs.contains(lock))
        report.wrote(lock, "lock", "the old numbers, which hold until you shuffle or tune");
}

} // namespace tabook
