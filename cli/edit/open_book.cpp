#include "cli/edit/open_book.hpp"

#include "cli/edit/uploads.hpp"
#include "cli/lsp/framing.hpp"
#include "cli/output/delivery.hpp"
#include "filter/assets/resolver.hpp"
#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"

#include <array>
#include <thread>

namespace tabook {
namespace {

struct Button {
    std::string_view name;
    std::string_view command;  // the words before the book's name
    std::string_view ending{}; // of the file that it makes, in the folder `editions`
};

constexpr std::array buttons{
    Button{"site", "build --format=site", "-site.zip"},
    Button{"epub", "build", ".epub"},
    Button{"pdf", "build", ".pdf"},
    Button{"html", "build", ".html"},
    Button{"cover", "build --format=cover", "-cover.pdf"},
    Button{"word", "build", ".docx"},
    Button{"tune", "tune --write"},
    Button{"odds", "solve"},
    Button{"merge", "merge"},
    Button{"rename", "rename"},
    Button{"fix", "check --fix"},
};

Button button_named(const std::string& name) {
    const auto found = std::ranges::find(buttons, name, &Button::name);
    if (found == buttons.end()) throw Failure("there is no button " + quote(name));
    return *found;
}

} // namespace

OpenBook::OpenBook(ProjectRequest book, std::vector<std::string> flags, const std::string& origin, Tasks& tasks)
    : book_(std::move(book)), flags_(std::move(flags)), tasks_(tasks), texts_(book_), speller_(texts_.folder()),
      desk_(book_, {.editor = origin}), preview_port_(start_server(0, std::bind_front(&Desk::answer, &desk_))) {
    std::thread([this] { desk_.watch(); }).detach();
}

lsp::Json OpenBook::state() {
    lsp::Json files = lsp::Json::array();
    for (const auto& [name, digest] : texts_.list())
        files.push_back({{"name", name}, {"digest", digest}, {"uri", lsp::uri_of(texts_.folder() / name)}});
    return {{"path", real_path(book_.paths[0]).string()},
            {"preview", cat("http://127.0.0.1:", preview_port_)},
            {"files", std::move(files)}};
}

std::shared_ptr<OpenBook::Session> OpenBook::session_for(const Request& request) {
    constexpr std::size_t most = 8;
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find(sessions_, request["session"], &Session::name);
    if (found != sessions_.end()) {
        sessions_.splice(sessions_.begin(), sessions_, found);
        return sessions_.front();
    }
    if (request["first"].empty()) return nullptr;
    if (sessions_.size() == most) sessions_.pop_back();
    lsp::Server& server = sessions_.emplace_front(std::make_shared<Session>(request["session"], book_))->server;
    server.add_feature("tabook/spelling", std::bind_front(&Speller::misspelt, &speller_));
    server.add_feature("tabook/suggestions", std::bind_front(&Speller::suggestions, &speller_));
    return sessions_.front();
}

/// The body is a list of the protocol's messages, and so is the reply.
Reply OpenBook::talk(const Request& request) {
    const std::shared_ptr<Session> session = session_for(request);
    if (!session) return json_reply({{"error", "this tab's language server has ended"}}, 410);
    const lsp::Json messages = lsp::parse_message(request.body);
    if (!messages.is_array()) throw Failure("this is no list of messages");
    const std::lock_guard lock(session->mutex);
    lsp::Json replies = lsp::Json::array();
    for (const lsp::Json& message : messages)
        if (auto reply = session->server.take(message)) replies.push_back(std::move(*reply));
    for (lsp::Json& message : session->server.news()) replies.push_back(std::move(message));
    return json_reply(replies);
}

fs::path OpenBook::output_of(const std::string& button) const {
    const std::string_view ending = button_named(button).ending;
    if (ending.empty()) return {};
    const fs::path first = real_path(book_.paths[0]);
    const std::string stem = (fs::is_directory(first) ? texts_.folder().filename() : first.stem()).string();
    const fs::path output = texts_.folder() / "editions" / cat(stem, ending);
    if (!lies_within(output, texts_.folder()))
        throw Failure(output.string() + " leads out of the book's folder\nremove that link");
    return output;
}

Reply OpenBook::press(const Request& request) {
    const Button button = button_named(request["button"]);
    const std::vector<std::string_view> words = split_words(button.command);
    std::vector<std::string> command(words.begin(), words.end());
    command.insert(command.end(), flags_.begin(), flags_.end());
    const fs::path output = output_of(request["button"]);
    if (!output.empty()) command.push_back("--output=" + fs::proximate(output).string());
    command.emplace_back("--");
    for (const fs::path& path : book_.paths) command.push_back(path.string());
    if (button.name == "rename") command.insert(command.end(), {request["from"], request["to"]});
    if (button.name == "merge") {
        const fs::path returned =
            texts_.folder() / ".tabook" / (request["file"].ends_with(".json") ? "returned.json" : "returned.docx");
        if (!lies_within(returned, texts_.folder()))
            throw Failure(".tabook leads out of the book's folder\nremove that link");
        write_whole(returned, request.body, true);
        command.push_back(fs::proximate(returned).string());
    }
    const Tasks::Result result = tasks_.run(command);
    return json_reply({{"succeeded", result.succeeded},
                       {"stopped", result.was_stopped},
                       {"report", result.report},
                       {"output", result.succeeded ? output.filename().string() : ""}});
}

/// It goes into the folder `pictures` beside the file that is to show it.
Reply OpenBook::add_picture(const Request& request) {
    const fs::path name = request["name"];
    if (!names_image(name.string()))
        throw Failure(quote(name.string()) + " is no picture\nuse a PNG, JPEG, GIF, WebP or SVG file");
    const fs::path folder = texts_.path_of(request["file"]).parent_path();
    const fs::path path = free_path(folder / "pictures", plain_name(name.stem().string(), "picture"),
                                    ascii_lower(name.extension().string()));
    if (!lies_within(path, folder)) throw Failure("`pictures` leads out of the book's folder\nremove that link");
    write_whole(path, request.body, true);
    return json_reply({{"path", path.lexically_relative(folder).generic_string()}});
}

std::optional<Reply> OpenBook::get(const Request& request) {
    if (request.path == "text") {
        const Texts::Text text = texts_.read(request["file"]);
        return json_reply({{"text", text.text}, {"digest", text.digest}});
    }
    if (request.path == "versions") return json_reply(texts_.versions(request["file"]));
    if (request.path == "version")
        return json_reply({{"text", texts_.read_version(request["file"], request["version"])}});
    if (request.path == "pages") return desk_.answer("_desk/book.pdf", "");
    // An edition may hold a theme's scripts, so it is never a page of this origin.
    if (request.path == "output")
        return Reply{200, "application/octet-stream", read_file(output_of(request["button"]), limits::unpacked_bytes)};
    return std::nullopt;
}

std::optional<Reply> OpenBook::post(const Request& request) {
    if (request.path == "lsp") return talk(request);
    if (request.path == "press") return press(request);
    if (request.path == "picture") return add_picture(request);
    if (request.path == "save") {
        const auto digest = texts_.save(request["file"], request["base"], request.body);
        return digest ? json_reply({{"digest", *digest}}) : json_reply({{"error", "the file has changed"}}, 409);
    }
    if (request.path == "keep")
        texts_.keep(request["file"], std::string(request.body));
    else if (request.path == "word")
        speller_.learn(request["word"]);
    else
        return std::nullopt;
    return json_reply(lsp::Json::object());
}

} // namespace tabook
