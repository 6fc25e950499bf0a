#include "cli/commands/opening.hpp"

#include "cli/commands/commands.hpp"
#include "cli/commands/editing.hpp"
#include "cli/output/rewrite.hpp"
#include "cli/platform/system.hpp"
#include "filter/base/text.hpp"
#include "formats/numbering/locking.hpp"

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

} // namespace

ProjectRequest request_of(const Options& options) {
    if (options.arguments.empty())
        throw Failure(cat("no book was named\ngive its Markdown file, as in: tabook ",
                          options.command == Verb::build ? "--format=site" : command_for(options.command).name,
                          " book.md"));
    return request_for_any_book(options);
}

ProjectRequest request_for_any_book(const Options& options) {
    ProjectRequest request{.paths = options.arguments,
                           .flags = options.settings,
                           .encoding = options.value("encoding"),
                           .unsafe_html = options.has("unsafe-html"),
                           .no_lock = options.has("no-lock"),
                           .epoch = source_date_epoch(),
                           .data_folders = data_folders()};
    for (auto [each, end] = options.given.equal_range("resource-path"); each != end; ++each)
        for (const std::string_view folder : split(each->second, path_separator))
            request.resource_paths.emplace_back(folder);
    if (options.command == Verb::tune || options.command == Verb::rename || options.command == Verb::merge)
        request.lock_use = LockUse::try_out;
    if (options.command == Verb::lock || options.has("write")) request.lock_use = LockUse::rewrite;
    return request;
}

fs::path folder_of_book(const Options& options) {
    const fs::path& book = options.arguments.at(0);
    return fs::is_directory(book) ? book : book.has_parent_path() ? book.parent_path() : ".";
}

Project open_project(const Options& options, Workspace& workspace, Report& report) {
    const ProjectRequest request = request_of(options);
    if (undo_interrupted_edit(folder_of_book(options)))
        report.say("an interrupted change to this book has been undone; run that command again");
    Project project = load_project(request, workspace);
    report.summarise(summarise(project.book), options.command == Verb::check);
    return project;
}

void save_lock_file(const fs::path& path, std::string text, const std::string& detail, const Project& project,
                    const Options& options, Report& report) {
    std::vector<fs::path> others = project.inputs;
    std::erase(others, project.record_path);
    Delivery delivery(others);
    save_whole({{path, std::move(text), "lock", detail}}, delivery, options, report);
}

void save_lock(const Project& project, const Numbers& numbers, const Options& options, Report& report) {
    if (project.lock_path.empty())
        throw Failure("a book from standard input has no lock beside it\nname one with --lock=book.lock");
    save_lock_file(project.lock_path, write_lock(make_lock(project.book, numbers)), count_of(numbers.size(), "section"),
                   project, options, report);
}

} // namespace tabook
