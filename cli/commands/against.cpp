#include "cli/commands/against.hpp"

#include "cli/commands/opening.hpp"
#include "filter/base/text.hpp"
#include "formats/project/new_edition.hpp"

namespace tabook {

Project open_old_edition(const Options& options, Workspace& own) {
    ProjectRequest request = request_of(options);
    // An old source is often kept without its pictures.
    request.resource_paths.push_back(folder_of_book(options));
    request.paths.clear();
    for (auto [each, end] = options.given.equal_range("against"); each != end; ++each)
        request.paths.emplace_back(each->second);
    std::optional<Project> old = load_sound_project(request, own);
    if (!old)
        throw Failure(cat("the old edition cannot be read: ", own.diagnostics.first_error().message, "\n`tabook check ",
                          shell_word(request.paths[0].string()), "` says more"));
    return std::move(*old);
}

void check_against(const Options& options, const Project& project, Workspace& workspace) {
    if (!options.has("against") || project.numbers.empty()) return;
    Workspace own;
    compare_editions(open_old_edition(options, own), project, workspace);
}

} // namespace tabook
