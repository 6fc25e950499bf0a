// tabook merge: brings into the source what has come back from others.
#include "cli/commands/commands.hpp"
#include "cli/commands/copies.hpp"
#include "cli/commands/opening.hpp"
#include "cli/commands/playtests.hpp"
#include "filter/base/text.hpp"

#include <algorithm>

namespace tabook {
namespace {

/// Whether a file that follows the book on the command line is a further part of it.
bool is_part_of_book(const fs::path& path) {
    std::error_code unknown;
    return among(ascii_lower(path.extension().string()), ".md .markdown .txt") || fs::is_directory(path, unknown);
}

bool is_saved_game(const fs::path& path) { return ascii_lower(path.extension().string()) == ".json"; }

} // namespace

void merge(const Options& options, Workspace& workspace, Report& report) {
    const std::vector<fs::path>& named = options.arguments;
    const auto first = std::find_if_not(named.begin() + (named.empty() ? 0 : 1), named.end(), is_part_of_book);
    if (first == named.end())
        throw Failure("merge needs a book first, and then what has come back\nas in: tabook merge book.md edited.docx");
    Options book = options;
    book.arguments.assign(named.begin(), first);
    const std::vector<fs::path> returned(first, named.end());

    const Project project = open_project(book, workspace, report);
    if (report.blocked()) return report.say("nothing was merged, as the book has mistakes to be mended first");
    if (std::ranges::all_of(returned, is_saved_game))
        return merge_playtests(project, returned, book, workspace, report);
    if (returned.size() > 1) throw Failure("Word files are merged one at a time\nname each in a command of its own");
    merge_edited_copy(project, returned[0], book, workspace, report);
}

} // namespace tabook
