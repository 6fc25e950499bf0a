// What `tabook edit` answers: its page, the choice of a book, and then the book.
#pragma once

#include "cli/edit/open_book.hpp"

namespace tabook {

/// Safe from any thread. It must last until the program ends.
class Editor {
  public:
    /// `book` may name none. `flags` are for each command that a button runs.
    Editor(ProjectRequest book, std::vector<std::string> flags);

    /// Opens the book, if one is named. Call it once the page's origin is known.
    void begin(std::string origin);
    Reply answer(const Request& request);

  private:
    Reply route(const Request& request);
    OpenBook* open_book();
    void open(std::vector<fs::path> paths);
    Reply create(const Request& request);

    ProjectRequest request_;
    std::vector<std::string> flags_;
    Tasks tasks_;

    std::mutex mutex_;
    std::string origin_;
    std::unique_ptr<OpenBook> book_;
};

} // namespace tabook
