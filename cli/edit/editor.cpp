#include "cli/edit/editor.hpp"

#include "cli/edit/uploads.hpp"
#include "cli/output/attempt.hpp"
#include "cli/output/delivery.hpp"
#include "cli/output/rewrite.hpp"
#include "filter/assets/image_info.hpp"
#include "filter/base/text.hpp"
#include "templates/embedded.hpp"

namespace tabook {
namespace {

/// The Markdown files with front matter, in this folder and those in it.
std::vector<std::string> books_here() {
    std::set<std::string> books;
    std::error_code unreadable;
    const auto options = fs::directory_options::skip_permission_denied;
    for (fs::recursive_directory_iterator each(".", options, unreadable), end; each != end;
         each.increment(unreadable)) {
        const fs::path& path = each->path();
        if (each.depth() > 0 || is_hidden_entry(path)) each.disable_recursion_pending();
        if (path.extension() != ".md" || is_hidden_entry(path) || !each->is_regular_file(unreadable)) continue;
        try {
            if (contains(read_file(path, 6), "---")) books.insert(path.lexically_normal().string());
        } catch (const Failure&) {
            continue; // another's file, which could not be opened either
        }
    }
    return {books.begin(), books.end()};
}

} // namespace

Editor::Editor(ProjectRequest book, std::vector<std::string> flags)
    : request_(std::move(book)), flags_(std::move(flags)) {}

void Editor::begin(std::string origin) {
    origin_ = std::move(origin);
    if (!request_.paths.empty()) open(request_.paths);
}

OpenBook* Editor::open_book() {
    const std::lock_guard lock(mutex_);
    return book_.get();
}

void Editor::open(std::vector<fs::path> paths) {
    const std::lock_guard lock(mutex_);
    if (book_) throw Failure("another tab has opened a book already\nreload this page");
    ProjectRequest request = request_;
    request.paths = std::move(paths);
    undo_interrupted_edit(Texts(request).folder());
    book_ = std::make_unique<OpenBook>(std::move(request), flags_, origin_, tasks_);
}

/// A starter book, or with a `file` the import of the body, in a folder of its own.
Reply Editor::create(const Request& request) {
    const fs::path sent = request["file"];
    const fs::path folder =
        free_path("", plain_name(sent.empty() ? request["title"] : sent.stem().string(), "my-book"), "");
    const fs::path manuscript = folder / cat("manuscript.", plain_name(sent.extension().string(), "txt"));
    std::vector<std::string> command{"new", folder.string()};
    if (!sent.empty()) {
        write_whole(manuscript, request.body, true);
        command = {"import", manuscript.string(), "--output=" + (folder / "book.md").string()};
    }
    if (!request["rules"].empty()) command.push_back("--rules=" + request["rules"]);
    if (sent.empty() && !trim(request["title"]).empty()) command.push_back("--title=" + request["title"]);
    const Tasks::Result result = tasks_.run(command);
    if (result.succeeded)
        open({folder / "book.md"});
    else
        fs::remove_all(folder);
    return json_reply({{"succeeded", result.succeeded}, {"stopped", result.was_stopped}, {"report", result.report}});
}

Reply Editor::route(const Request& request) {
    OpenBook* book = open_book();
    const std::string& path = request.path;
    if (!request.is_post) {
        const std::string name = path.empty() ? "index.html" : path;
        if (const auto file = embedded_file("editor/" + name))
            return {200, media_type_for(name.substr(name.rfind('.') + 1)), std::string(*file)};
        if (path == "progress") return json_reply({{"progress", tasks_.progress()}});
        if (path == "state")
            return json_reply(book != nullptr
                                  ? lsp::Json{{"book", book->state()}}
                                  : lsp::Json{{"folder", fs::current_path().string()}, {"books", books_here()}});
    } else if (path == "stop") {
        tasks_.stop();
        return json_reply(lsp::Json::object());
    } else if (path == "create" && book == nullptr) {
        return create(request);
    } else if (path == "open" && std::ranges::count(books_here(), request["book"]) > 0) {
        open({request["book"]});
        return json_reply(lsp::Json::object());
    }
    std::optional<Reply> reply;
    if (book != nullptr) reply = request.is_post ? book->post(request) : book->get(request);
    return reply ? std::move(*reply) : json_reply({{"error", "there is nothing here"}}, 404);
}

Reply Editor::answer(const Request& request) {
    Workspace workspace;
    Report report(workspace);
    std::optional<Reply> reply;
    attempt(workspace, report, [&] { reply = route(request); });
    if (reply) return std::move(*reply);
    if (!workspace.diagnostics.has_errors()) return json_reply({{"error", report.failure()}}, 500);
    const Diagnostic refusal = workspace.diagnostics.first_error();
    return json_reply({{"error", cat(refusal.message, '\n', refusal.hint)}}, 500);
}

} // namespace tabook
