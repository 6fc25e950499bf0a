// The documents that a client has open, and the books that they belong to.
#pragma once

#include "cli/lsp/analysis.hpp"
#include "cli/lsp/protocol.hpp"

namespace tabook::lsp {

class Library {
  public:
    /// If `given` names a book, its files are taken for that book. Its flags hold for all books.
    explicit Library(ProjectRequest given) : given_(std::move(given)) {}

    /// No book is looked for above this folder.
    void set_root(fs::path folder) { root_ = std::move(folder); }

    void open(const std::string& uri, std::string text, std::optional<int> version);
    /// Takes the protocol's `contentChanges`.
    void change(const std::string& uri, const Json& changes, std::optional<int> version);
    void close(const std::string& uri);
    /// Files may have changed on the disk, and with them the book that each belongs to.
    void forget_disk();

    /// Null for a document that is no gamebook's.
    const Analysis* book_of(const fs::path& path);
    std::vector<const Analysis*> books();
    /// Whether anything has changed since this was last asked.
    bool take_news() { return std::exchange(has_news_, false); }

    /// As the client has spelt it, if it has the document open.
    [[nodiscard]] std::string uri_for(const fs::path& path) const;
    [[nodiscard]] std::set<std::string> open_uris() const;
    [[nodiscard]] std::optional<int> version_of(const std::string& uri) const;

  private:
    using BookName = std::vector<fs::path>;
    struct Document {
        std::string uri;
        std::string text;
        std::optional<int> version;
        std::optional<BookName> book{};
    };
    struct Cached {
        std::unique_ptr<Analysis> analysis{};
        bool is_stale = true;
    };

    void note_change();
    const Analysis& analysis_of(const BookName& name);
    BookName find_book(const fs::path& path);

    ProjectRequest given_;
    fs::path root_;
    std::map<fs::path, Document> documents_; // by their real paths
    std::map<BookName, Cached> books_;
    bool has_news_ = false;
};

} // namespace tabook::lsp
