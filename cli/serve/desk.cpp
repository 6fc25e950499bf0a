#include "cli/serve/desk.hpp"

#include "cli/output/attempt.hpp"
#include "cli/serve/bar.hpp"
#include "filter/assets/image_info.hpp"
#include "filter/base/text.hpp"
#include "formats/epub/epub.hpp"
#include "formats/map/map.hpp"
#include "formats/pdf/write/pdf.hpp"
#include "formats/site/script.hpp"
#include "formats/site/site.hpp"
#include "templates/embedded.hpp"

namespace tabook {
namespace {

Values findings_of(const Report& report, const Diagnostics& diagnostics, const std::string& where) {
    const auto finding = [&](Severity severity) {
        const auto count = std::ranges::count(diagnostics.sorted(), severity,
                                              [](const Diagnostic& each) { return severity_of(each.problem); });
        return Values{
            {"heading", count_of(std::max<std::size_t>(static_cast<std::size_t>(count), 1), name_of(severity)) + where},
            {"text", report.text_of(severity)}};
    };
    return {{"sound", report.status() == built},
            {"errors", finding(Severity::error)},
            {"warnings", finding(Severity::warning)}};
}

} // namespace

Desk::Desk(ProjectRequest request, Manner manner) : request_(std::move(request)), manner_(std::move(manner)) {
    request_.flags.push_back({"seal", {"false"}}); // deriving keys would make every save slow
    for (const fs::path& path : request_.paths) {
        if (path == "-") throw Failure("standard input cannot be watched\nname the book's file");
        require_source(path);
    }
    rebuild();
}

void Desk::rebuild() {
    const auto start = fs::file_time_type::clock::now();
    Workspace workspace{.sought = {request_.paths.begin(), request_.paths.end()}};
    Report report(workspace);
    report.strict = manner_.strict;
    std::shared_ptr<Draft> draft;
    attempt(workspace, report, [&] {
        draft = std::make_shared<Draft>(Draft{{}, load_project(request_, workspace)});
        report.summarise(summarise(draft->project.book), false);
        if (report.blocked()) return;
        const Job job = draft->project.job(workspace);
        for (File& file : make_site(job)) draft->files.emplace(std::move(file.name), std::move(file.bytes));
        draft->bar = bar_data(job);
        draft->sources = workspace.sources;
    });
    watcher_.watch(workspace.sought, start);

    // Text for print alone changes no page, but the map and the PDF.
    const bool sound = report.status() == built;
    std::string digest = report.text_of(Severity::error) + report.text_of(Severity::warning);
    for (const Source& source : workspace.sources) append(digest, std::hash<std::string_view>{}(source.text()));
    if (sound)
        for (const auto& [name, bytes] : draft->files) append(digest, name, std::hash<std::string>{}(bytes));
    const std::string version = cat(std::hash<std::string>{}(digest));

    const std::lock_guard lock(mutex_);
    if (version == state_.version) return;
    if (manner_.editor.empty()) report.finish();
    state_ = {sound ? std::move(draft) : state_.draft,
              version,
              findings_of(report, workspace.diagnostics, ""),
              {},
              state_.changes + 1};
    changed_.notify_all();
}

Reply Desk::with_bar(int status, std::string html, const std::string& version) const {
    const std::string bar = replace_all(Theme().file("desk/bar.html"), "{{version}}", version);
    html.insert(std::min(html.rfind("</body>"), html.size()), replace_all(bar, "{{editor}}", manner_.editor));
    if (!manner_.editor.empty()) html.insert(html.find("<script"), Theme().file("desk/head.html"));
    return {status, "text/html", std::move(html)};
}

void Desk::watch() {
    for (;;) {
        watcher_.wait();
        rebuild();
    }
}

Reply Desk::news(const std::string& known) {
    using namespace std::chrono_literals;
    std::unique_lock lock(mutex_);
    const auto token = [&] { return cat(state_.version, '-', state_.changes); };
    // The page asks again at once, so a page that has been closed holds no thread for long.
    const bool fresh = changed_.wait_for(lock, 1s, [&] { return token() != known; });
    if (!fresh) return {200, "application/json", "[]"};
    const std::string news = to_json({{"token", token()},
                                      {"version", state_.version},
                                      {"build", state_.findings},
                                      {"edition", state_.edition_findings}});
    return {200, "application/json", cat('[', news, ',', state_.draft ? state_.draft->bar : "null", ']')};
}

Reply Desk::edition(const State& from, std::string_view name) {
    Reply reply{200, media_type_for(name.substr(name.find('.') + 1))};
    Workspace workspace{from.draft->sources};
    Report report(workspace);
    attempt(workspace, report, [&] {
        const Job job = from.draft->project.job(workspace);
        if (name == "map.html") reply = with_bar(200, map_html(job), from.version);
        if (name == "book.epub") reply.bytes = make_epub(job);
        if (name == "book.pdf") reply.bytes = make_pdf(job).bytes;
    });
    if (const std::lock_guard lock(mutex_); name != "map.html" && state_.version == from.version) {
        state_.edition_findings =
            findings_of(report, workspace.diagnostics, name == "book.pdf" ? " in the PDF" : " in the EPUB");
        ++state_.changes;
        changed_.notify_all();
    }
    return report.status() == built ? reply : Reply{500, "text/plain", report.text(false)};
}

Reply Desk::answer(const std::string& path, const std::string& query) {
    if (path == "_desk/state") return news(query);
    if (path.starts_with("_desk/") && !path.ends_with(".html") && embedded_file(path.substr(1)))
        return {200, media_type_for(path.substr(path.find('.') + 1)), std::string(Theme().file(path.substr(1)))};

    std::unique_lock lock(mutex_);
    const State now = state_;
    lock.unlock();
    const bool is_edition = among(path, "_desk/map.html _desk/book.pdf _desk/book.epub");
    if (!now.draft)
        return with_bar(path.empty() || is_edition ? 200 : 404, std::string(Theme().file("desk/empty.html")),
                        now.version);
    if (is_edition) return edition(now, path.substr(path.find('/') + 1));

    const auto& files = now.draft->files;
    const auto file = files.find(path.empty() ? now.draft->project.book.settings.entry_page : path);
    if (file == files.end()) return with_bar(404, files.at(std::string(not_found_page)), now.version);
    const std::string ending = file->first.substr(file->first.rfind('.') + 1);
    return ending == "html" ? with_bar(200, file->second, now.version)
                            : Reply{200, media_type_for(ending), file->second};
}

} // namespace tabook
