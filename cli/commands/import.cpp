// tabook import: a Twine story as a Markdown source.
#include "filter/import/twine/import.hpp"

#include "cli/commands/commands.hpp"
#include "cli/output/delivery.hpp"
#include "filter/base/decode.hpp"
#include "filter/base/text.hpp"

namespace tabook {

void import_story(const Options& options, Workspace& workspace, Report& report) {
    if (options.arguments.size() != 1)
        throw Failure("import takes one story\nas in: tabook import story.html -o book.md");
    const fs::path& source = options.arguments[0];
    const fs::path output = options.has("output") ? options.value("output")
                            : source == "-"       ? "-"
                                                  : source.stem().string() + ".md";
    if (output != "-" && !fs::is_other(output) && fs::exists(fs::symlink_status(output)) && !options.has("force"))
        throw Failure(cat(output.string(), " exists already\nname another file with -o, or replace it with --force"));

    const std::string title = make_settings({}, options.settings, workspace.diagnostics).title;
    Story story = read_story(workspace.sources, load_source(workspace.sources, source, workspace.diagnostics), title,
                             workspace.diagnostics);
    if (!title.empty()) story.title = title;
    const std::size_t sections = story.passages.size();
    std::string markdown = story_markdown(std::move(story), output.parent_path(), workspace.diagnostics);
    if (report.blocked()) return;
    Delivery delivery({source});
    delivery.file(output, std::move(markdown), true);
    delivery.commit();
    report.wrote(output, "markdown", count_of(sections, "section"));
}

} // namespace tabook
