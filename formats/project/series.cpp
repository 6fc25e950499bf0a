#include "formats/project/series.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "formats/compose/worder.hpp"
#include "formats/project/named_sources.hpp"
#include "formats/site/game_data.hpp"
#include "formats/site/ownership.hpp"

#include <algorithm>

namespace tabook {
namespace {

/// Of its entry page.
std::string site_address(const Settings& settings) {
    const std::string& url = settings.url;
    if (url.empty() || url.ends_with(".html")) return url;
    return cat(url, url.ends_with('/') ? "" : "/", settings.entry_page == "index.html" ? "" : settings.entry_page);
}

std::vector<OtherBook::Holding> holdings_of(const Book& book) {
    std::vector<OtherBook::Holding> holdings;
    if (!book.game) return holdings;
    const rules::Program& program = book.game->program;
    const Marks marks(book);
    for (int i = 0; i < rules::count(book.game->entries); ++i) {
        if (const auto& traits = rules::traits_of(program.variable(i).kind); traits.keys.empty() || traits.passing)
            continue;
        OtherBook::Holding& holding =
            holdings.emplace_back(OtherBook::Holding{program.variable(i), site_id(program, i, marks)});
        for (const int kind : book.game->entry(i).kinds) holding.kinds.push_back(rules::item(program.kinds, kind).key);
    }
    return holdings;
}

OtherBook summary_of(const Project& project, const std::vector<fs::path>& asking, Workspace& workspace) {
    const Book& book = project.book;
    const Settings& settings = book.settings;
    const auto followed = sources_named(settings, "follows", settings.follows, workspace.sources);
    const auto is_asking = [&](const fs::path& path) {
        return !asking.empty() && real_path(path) == real_path(tidy_path(asking[0]));
    };
    OtherBook other{.is_read = true,
                    .title = settings.title,
                    .url = site_address(settings),
                    .mark = book_mark(settings),
                    .has_sheet = book.game.has_value(),
                    .follows_any = !followed.empty(),
                    .follows_this = asking.empty() || std::ranges::any_of(followed, is_asking),
                    .holdings = holdings_of(book)};
    for (std::size_t i = 0; i < book.sections.size(); ++i) {
        const Section& section = book.sections[i];
        const bool is_locked =
            i == book.start || section.pin != 0 || (project.locked && (*project.locked)[i] == project.numbers[i]);
        const OtherBook::Landing landing{label_of(project.job(workspace), i),
                                         section_mark(settings, section.first_name()), section.entry, is_locked};
        other.sections.emplace(section.first_name(), landing);
        other.sections[section.name] = landing;
    }
    return other;
}

/// Reads each book once.
class Series {
  public:
    Series(const ProjectRequest& request, std::vector<fs::path> resource_paths, Workspace& workspace)
        : request_(request), resource_paths_(std::move(resource_paths)), workspace_(workspace) {}

    std::shared_ptr<const OtherBook> at(const fs::path& path, Place place) {
        if (!known_.contains(path) && known_.size() == limits::other_books)
            refuse_size(place, cat("this book names more than ", count_of(limits::other_books, "other book")),
                        "name fewer");
        auto& known = known_[path];
        if (!known) known = std::make_shared<OtherBook>(read(path, place));
        return known;
    }

    /// From the folder of the file in which it is written, or else as a picture is found.
    std::shared_ptr<const OtherBook> named(const std::string& written, Place place) {
        const fs::path own = tidy_path(workspace_.sources[place.file].path().parent_path() / written);
        for (const fs::path& folder : resource_paths_)
            if (!workspace_.sources.files.exists(own) && workspace_.sources.files.exists(folder / written))
                return at(tidy_path(folder / written), place);
        return at(own, place);
    }

  private:
    OtherBook read(const fs::path& path, Place place) {
        if (request_.as_neighbour) return {};
        std::vector<fs::path> allowed = request_.resource_paths;
        if (!request_.paths.empty() && request_.paths[0] != "-") allowed.push_back(folder_of_all({request_.paths[0]}));
        try {
            require_readable(path, allowed, place, "the book", ", or allow its folder with --resource-path",
                             workspace_);
        } catch (const Refusal& refusal) {
            return {{{refusal.diagnostic.message, refusal.diagnostic.hint, !workspace_.sources.files.exists(path)}}};
        }
        Workspace theirs;
        theirs.sources.files = workspace_.sources.files;
        OtherBook faulty;
        try {
            const Project project = load_project({.paths = {path},
                                                  .encoding = request_.encoding,
                                                  .resource_paths = request_.resource_paths,
                                                  .lock_use = LockUse::try_out,
                                                  .as_neighbour = true},
                                                 theirs);
            workspace_.sought.merge(theirs.sought);
            if (!theirs.diagnostics.has_errors()) return summary_of(project, request_.paths, theirs);
            faulty.follows_any = !project.book.predecessors.empty();
        } catch (const Refusal& refusal) {
            theirs.diagnostics.add(refusal.diagnostic);
        }
        faulty.fault = {
            cat("the book ", quote(path.string()), " has an error: ", theirs.diagnostics.first_error().message),
            cat("`tabook check ", path.string(), "` shows where")};
        return faulty;
    }

    const ProjectRequest& request_;
    std::vector<fs::path> resource_paths_;
    Workspace& workspace_;
    std::map<fs::path, std::shared_ptr<const OtherBook>> known_;
};

} // namespace

void open_series(const Settings& settings, const ProjectRequest& request, ReadOptions& reading, Workspace& workspace) {
    const auto series = std::make_shared<Series>(request, reading.resource_paths, workspace);
    reading.other_book = [series](const std::string& path, Place place) { return series->named(path, place); };
    const Place place = settings.place_of("follows");
    const auto paths = sources_named(settings, "follows", settings.follows, workspace.sources);
    if (paths.size() < settings.follows.size())
        workspace.diagnostics.add(Problem::unknown_setting, place, "follows names no source, so it has no effect",
                                  "give the path of the earlier book's Markdown file or folder, as in ../one/book.md");
    else if (paths.empty() && !settings.carry.empty())
        workspace.diagnostics.add(Problem::unknown_setting, settings.place_of("carry"),
                                  "carry has no effect without follows",
                                  "name the earlier book, as in follows: ../one/book.md");
    for (const fs::path& path : paths) {
        const auto other = series->at(path, place);
        if (other->fault)
            workspace.diagnostics.add(Problem::bad_setting, place, other->fault->message, other->fault->hint);
        reading.predecessors.push_back({other});
    }
}

} // namespace tabook
