#include "cli/commands/against.hpp"

#include "cli/commands/opening.hpp"
#include "filter/base/text.hpp"
#include "formats/project/new_edition.hpp"

namespace tabook {

void check_against(const Options& options, const Project& project, Workspace& workspace) {
    if (!options.has("against") || project.numbers.empty()) return;
    ProjectRequest request = request_of(options);
    // An old source is often kept without its pictures.
    request.resource_paths.push_back(folder_of_book(options));
    request.paths.clear();
    for (auto [each, end] = options.given.equal_range("against"); each != end; ++each)
        request.paths.emplace_back(each->second);
    Workspace own;
    std::optional<Project> old = load_sound_project(request, own);
    if (!old)
        throw Failure(cat("the old edition cannot be read: ", own.diagnostics.first_error().message, "\n`tabook check ",
                          shell_word(request.paths[0].string()), "` says more"));
    compare_editions(std::move(*old), project, workspace);
}

} // namespace tabook
