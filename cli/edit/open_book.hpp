// The book that the editor has open: its texts, its language servers, its preview and its buttons.
#pragma once

#include "cli/edit/spelling.hpp"
#include "cli/edit/tasks.hpp"
#include "cli/edit/texts.hpp"
#include "cli/lsp/server.hpp"
#include "cli/serve/desk.hpp"

#include <list>

namespace tabook {

inline Reply json_reply(const lsp::Json& facts, int status = 200) {
    return {status, "application/json", lsp::text_of(facts)};
}

/// Safe from any thread. Its preview runs until the program ends, so it must last as long.
class OpenBook {
  public:
    /// `flags` are for each command that a button runs. `origin` is the editor's.
    OpenBook(ProjectRequest book, std::vector<std::string> flags, const std::string& origin, Tasks& tasks);

    lsp::Json state();
    /// Nothing for a path that it does not know.
    std::optional<Reply> get(const Request& request);
    std::optional<Reply> post(const Request& request);

  private:
    /// Each tab has a language server of its own, as each has its own unsaved text.
    struct Session {
        Session(std::string name, ProjectRequest book) : name(std::move(name)), server(std::move(book)) {}

        std::string name;
        lsp::Server server;
        std::mutex mutex;
    };

    std::shared_ptr<Session> session_for(const Request& request);
    Reply talk(const Request& request);
    Reply press(const Request& request);
    Reply add_picture(const Request& request);
    [[nodiscard]] fs::path output_of(const std::string& button) const;

    ProjectRequest book_;
    std::vector<std::string> flags_;
    Tasks& tasks_;
    Texts texts_;
    Speller speller_;
    Desk desk_;
    int preview_port_;

    std::mutex mutex_;
    std::list<std::shared_ptr<Session>> sessions_; // the last used first
};

} // namespace tabook
