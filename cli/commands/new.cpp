// tabook new: a starter book, a copy to translate, or with --theme a copy of the templates.
#include "cli/commands/commands.hpp"
#include "cli/commands/opening.hpp"
#include "cli/commands/starters.hpp"
#include "cli/output/delivery.hpp"
#include "filter/base/saved.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/settings/front_matter.hpp"
#include "formats/bytes/digest.hpp"
#include "formats/project/new_translation.hpp"
#include "templates/embedded.hpp"

#include <algorithm>

namespace tabook {
namespace {

/// "the-old-mill" is "The Old Mill".
std::string title_from(const fs::path& folder) {
    const std::string name =
        printable((fs::weakly_canonical(fs::absolute(folder)) / "").parent_path().filename().string());
    const std::string spaced = replace_all(replace_all(name, "-", " "), "_", " ");
    std::vector<std::string> words;
    for (const std::string_view word : split_words(spaced)) {
        std::size_t end = 0;
        next_code_point(word, end);
        words.push_back(cat(upper_case(word.substr(0, end)), word.substr(end)));
    }
    return words.empty() ? "My Gamebook" : join(words, " ");
}

Files starter(const fs::path& folder, const Options& options) {
    const Theme theme;
    const auto title = std::ranges::find(options.settings, "title", &Assignment::key);
    const Values values{
        {"title", yaml_string(title != options.settings.end() ? printable(title->values[0]) : title_from(folder))},
        {"secret", fresh_secret()},
        {"identifier", "urn:uuid:" + uuid(random_bytes(16))}};
    return {{"book.md", Renderer(theme, values)(starter_for(options))}};
}

Files templates() {
    Files files;
    for (const auto& [name, text] : embedded_files())
        if (is_themable(name)) files.push_back({std::string(name), std::string(text)});
    return files;
}

void require_empty(const fs::path& folder) {
    if (fs::exists(folder) && (!fs::is_directory(folder) || !fs::is_empty(folder)))
        throw Failure(cat(folder.string(), " is not an empty folder\nchoose another name; nothing was changed"));
}

/// The original is named by --translation-of, and by all arguments but the last.
void start_translation(const Options& options, Workspace& workspace, Report& report) {
    const std::string example = "\nas in: tabook new --translation-of book.md --lang=de de/";
    Options book{.command = options.command, .given = options.given};
    std::vector<Assignment> lang;
    for (const Assignment& flag : options.settings) {
        if (flag.key == "translation-of")
            book.arguments.emplace_back(flag.values[0]);
        else
            (flag.key == "lang" ? lang : book.settings).push_back(flag);
    }
    if (lang.empty()) throw Failure("a translation needs its language" + example);
    if (options.arguments.empty()) throw Failure("a translation needs a folder of its own" + example);
    if (options.has("rules")) throw Failure("a translation has its original's rules\nleave --rules out");
    const std::string language = make_settings({}, lang, workspace.diagnostics).lang;
    const fs::path& folder = options.arguments.back();
    require_empty(folder);
    book.arguments.insert(book.arguments.end(), options.arguments.begin(), options.arguments.end() - 1);
    if (std::ranges::count(book.arguments, "-") > 0)
        throw Failure("a book from standard input cannot be translated" + example);

    ProjectRequest request = request_of(book);
    request.lock_use = LockUse::try_out; // all of it, though it be set to be a sample
    request.as_original = true;
    const Project original = load_project(request, workspace);
    if (report.blocked()) return report.say("nothing was written, as the book has mistakes to be mended first");
    const NewTranslation made = new_translation(original, language, folder, workspace.sources);
    Delivery delivery({});
    delivery.new_folder(folder, made.files);
    delivery.commit();

    std::string command = "tabook check";
    for (const fs::path& path : made.paths) {
        report.wrote(path, "markdown", "a copy to translate");
        append(command, ' ', shell_word(path.string()));
    }
    for (const File& file : made.files)
        if (file.name.ends_with(".lock")) report.wrote(folder / file.name, "lock", "the words that it was copied from");
    report.say(cat("To see what is left to do, type:\n\n    ", command,
                   "\n\nSo that `tune` and `rename` serve it too, list it in the front matter of ",
                   workspace.sources[0].name(), ":\n\n    translations: [",
                   original.book.settings.translations.empty() ? "" : "..., ", made.listing, ']'));
}

} // namespace

void new_book(const Options& options, Workspace& workspace, Report& report) {
    if (std::ranges::count(options.settings, "translation-of", &Assignment::key) > 0)
        return start_translation(options, workspace, report);
    const auto theme = std::ranges::find(options.settings, "theme", &Assignment::key);
    const bool is_theme = theme != options.settings.end();
    if (options.arguments.size() > 1 || (options.arguments.empty() && !is_theme))
        throw Failure("new takes one folder's name\nas in: tabook new my-book");
    const fs::path folder = options.arguments.empty() ? fs::path(theme->values[0]) : options.arguments[0];
    require_empty(folder);

    const Files files = is_theme ? templates() : starter(folder, options);
    Delivery delivery({});
    delivery.new_folder(folder, files);
    delivery.commit();
    report.wrote(is_theme ? folder : folder / files[0].name, is_theme ? "theme" : "markdown",
                 is_theme ? count_of(files.size(), "template") : "a starter book");
    report.say(
        is_theme ? cat("Keep the files that you change, delete the rest, and give the front matter its path from the "
                       "book's folder:\n\n    theme: ",
                       yaml_string(folder.string()))
                 : cat("Open it in any text editor. To watch it in a browser as you write, type:\n\n    tabook serve ",
                       shell_word((folder / files[0].name).string())));
}

} // namespace tabook
