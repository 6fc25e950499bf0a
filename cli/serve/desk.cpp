#include "cli/serve/desk.hpp"

#include "cli/output/attempt.hpp"
#include "cli/output/map_drawing.hpp"
#include "cli/platform/system.hpp"
#include "filter/base/text.hpp"
#include "filter/model/graph.hpp"
#include "formats/bytes/digest.hpp"
#include "formats/epub/epub.hpp"
#include "formats/pdf/write/pdf.hpp"
#include "formats/site/file_names.hpp"
#include "formats/site/script.hpp"
#include "formats/site/site.hpp"

#include <thread>

namespace tabook {
namespace {

using namespace std::chrono_literals;

/// By the path, not by the open file, so that an editor that saves by renaming is seen too.
std::string stamp_of(const fs::path& path) {
    std::error_code gone;
    return cat(fs::last_write_time(path, gone).time_since_epoch().count(), ' ', fs::file_size(path, gone));
}

std::string bar_data(const Job& job) {
    const Book& book = job.book;
    const FileNames names(book);
    const Graph ways_in = reversed(graph_of(book, Edition::site));
    std::vector<Values> sections;
    for (std::size_t i = 0; i < book.sections.size(); ++i) {
        const Section& section = book.sections[i];
        const Source& source = job.sources[section.place.file];
        std::vector<Values> from;
        for (const std::size_t each : ways_in[i]) from.push_back({{"name", book.sections[each].name}});
        Values& values = sections.emplace_back(
            Values{{"name", section.name},
                   {"number", cat(job.numbers[i])},
                   {"page", names.section(i)},
                   {"from", from},
                   {"start", i == book.start},
                   {"place", cat(source.name(), ':', source.position(section.place.offset).line)}});
        const auto riddle = names.riddles().find(i);
        if (riddle == names.riddles().end()) continue;
        std::vector<Values> doors;
        for (const Door& door : riddle->second.doors)
            doors.push_back({{"answer", door.spelling->text},
                             {"file", door.file},
                             {"leads", door.answer->reply ? "(a reply)" : book.sections[door.answer->target].name}});
        values.insert(
            values.end(),
            {{"salt", riddle->second.salt}, {"correction", base36(riddle->second.correction)}, {"doors", doors}});
    }
    return to_json({{"sections", sections}});
}

} // namespace

Desk::Desk(ProjectRequest request, bool strict) : request_(std::move(request)), strict_(strict) {
    request_.flags.push_back({"seal", {"false"}}); // deriving keys would make every save slow
    for (const fs::path& path : request_.paths) {
        if (path == "-") throw Failure("standard input cannot be watched\nname the book's file");
        require_source(path);
        stamps_[path] = stamp_of(path);
    }
    rebuild();
}

void Desk::rebuild() {
    auto draft = std::make_unique<Draft>();
    Workspace& workspace = draft->workspace;
    Report report(workspace);
    report.strict = strict_;
    attempt(workspace, report, [&] {
        const Project& project = draft->project.emplace(load_project(request_, workspace));
        report.summarise(summarise(project.book), false);
        if (report.blocked()) return;
        for (File& file : make_site(project.job(workspace)))
            draft->files.emplace(std::move(file.name), std::move(file.bytes));
        draft->bar = bar_data(project.job(workspace));
    });

    // Folders too, for a new file or an image that was missing.
    std::vector<fs::path> paths = draft->project ? draft->project->inputs_and_lock() : std::vector<fs::path>{};
    for (const Source& source : workspace.sources) paths.push_back(source.path());
    for (const fs::path& path : paths)
        for (const fs::path& each : {path, path.parent_path() / "."})
            if (!path.empty() && !stamps_.contains(each)) stamps_[each] = stamp_of(each);

    const std::string said = report.text(false);
    const bool sound = report.status() == built;
    std::string digest = said + draft->bar;
    for (const auto& [name, bytes] : draft->files) append(digest, name, std::hash<std::string>{}(bytes));
    const std::lock_guard lock(mutex_);
    const std::string version = cat(std::hash<std::string>{}(digest));
    if (version != version_) report.finish();
    version_ = version;
    errors_ = sound ? "" : said;
    warnings_ = sound && workspace.diagnostics.count(Severity::warning) > 0 ? said : "";
    if (sound) draft_ = std::move(draft);
    changed_.notify_all();
}

void Desk::watch() {
    for (bool changing = false;;) {
        const auto start = std::chrono::steady_clock::now();
        bool changed = false;
        for (auto& [path, stamp] : stamps_)
            if (std::string now = stamp_of(path); now != stamp) {
                stamp = std::move(now);
                changed = true;
            }
        const auto spent = std::chrono::steady_clock::now() - start;
        // An editor may save in several steps, so wait for one look at which nothing has changed.
        if (std::exchange(changing, changed) && !changed) rebuild();
        std::this_thread::sleep_for((changed ? 5ms : 15ms) + 10 * spent);
    }
}

Reply Desk::page(int status, const std::string& name) const {
    const Theme theme;
    std::string html = draft_ ? draft_->files.at(name) : std::string(theme.file("desk/empty.html"));
    html.insert(std::min(html.rfind("</body>"), html.size()),
                replace_all(theme.file("desk/bar.html"), "{{version}}", version_));
    return {status, "text/html", std::move(html)};
}

Reply Desk::edition(std::string_view name) {
    Reply reply{200, media_type_for(name.substr(name.find('.') + 1))};
    Workspace workspace{draft_->workspace.sources};
    Report report(workspace);
    attempt(workspace, report, [&] {
        const Job job = draft_->project->job(workspace);
        if (name == "map.html") reply.bytes = draw_map(job, "html");
        if (name == "book.epub") reply.bytes = make_epub(job);
        if (name == "book.pdf") reply.bytes = make_pdf(job).bytes;
    });
    return report.status() == built ? reply : Reply{500, "text/plain", report.text(false)};
}

Reply Desk::answer(const std::string& path, const std::string& query) {
    std::unique_lock lock(mutex_);
    if (path == "_desk/state") {
        // The page asks again at once, so a page that has been closed holds no thread for long.
        changed_.wait_for(lock, 1s, [&] { return version_ != query; });
        const std::string state = to_json({{"version", version_}, {"errors", errors_}, {"warnings", warnings_}});
        return {200, "application/json",
                version_ == query || !draft_ ? cat('[', state, ']') : cat('[', state, ',', draft_->bar, ']')};
    }
    if (among(path, "_desk/desk.js _desk/desk.css"))
        return {200, media_type_for(path.substr(path.find('.') + 1)), std::string(Theme().file(path.substr(1)))};
    if (!draft_) return page(path.empty() ? 200 : 404, "");
    if (among(path, "_desk/map.html _desk/book.pdf _desk/book.epub")) return edition(path.substr(path.find('/') + 1));

    const auto file = draft_->files.find(path.empty() ? draft_->project->book.settings.entry_page : path);
    if (file == draft_->files.end()) return page(404, std::string(not_found_page));
    const std::string ending = file->first.substr(file->first.rfind('.') + 1);
    return ending == "html" ? page(200, file->first) : Reply{200, media_type_for(ending), file->second};
}

} // namespace tabook
