#include "cli/lsp/library.hpp"

#include "filter/base/text.hpp"

namespace tabook::lsp {
namespace {

/// How badly a book suits one of its files: by what is wrong in that file, and by the book's errors elsewhere.
std::size_t misfit(const Analysis& book, const fs::path& path) {
    const auto file = book.file_of(path);
    if (!file || !book.project) return npos;
    return static_cast<std::size_t>(std::ranges::count_if(book.diagnostics, [&](const Diagnostic& each) {
        const bool is_missing = each.problem == Problem::dead_link || each.problem == Problem::unknown_name;
        const bool is_double = each.problem == Problem::duplicate_name || each.problem == Problem::duplicate_pin;
        return is_double || (is_missing && each.place.file == *file);
    }));
}

/// Whether a link leads into the file from another, or out of it.
bool is_tied_in(const Analysis& book, std::uint32_t file) {
    const std::vector<Section>& sections = book.project->book.sections;
    return std::ranges::any_of(sections, [&](const Section& from) {
        return std::ranges::any_of(from.choices, [&](const Choice& choice) {
            return (from.place.file == file) != (sections[choice.target].place.file == file);
        });
    });
}

/// As a home folder is not, nor a program's source.
bool may_be_book(const fs::path& folder) {
    constexpr int most_files = 10'000;
    int files = 0;
    std::error_code unreadable;
    for (fs::recursive_directory_iterator each(folder, unreadable), end; each != end && files <= most_files;
         each.increment(unreadable), ++files)
        if (is_hidden_entry(each->path())) each.disable_recursion_pending();
    return files <= most_files && !unreadable;
}

} // namespace

void Library::note_change() {
    for (auto& [name, book] : books_) book.is_stale = true;
    has_news_ = true;
}

void Library::open(const std::string& uri, std::string text, std::optional<int> version) {
    if (const fs::path path = path_of(uri); !path.empty())
        documents_[real_path(path)] = {uri, std::move(text), version};
    note_change();
}

void Library::change(const std::string& uri, const Json& changes, std::optional<int> version) {
    const auto found = documents_.find(real_path(path_of(uri)));
    if (found == documents_.end()) return;
    std::string text = found->second.text;
    for (const Json& each : changes) {
        const bool is_part = each.contains("range");
        const std::size_t start = is_part ? offset_in(text, each["range"].at("start")) : 0;
        const std::size_t end = is_part ? offset_in(text, each["range"].at("end")) : text.size();
        text.replace(start, std::max(start, end) - start, each.at("text").get<std::string>());
    }
    found->second.text = std::move(text);
    found->second.version = version;
    note_change();
}

void Library::close(const std::string& uri) {
    documents_.erase(real_path(path_of(uri)));
    note_change();
}

void Library::forget_disk() {
    for (auto& [path, document] : documents_) document.book.reset();
    note_change();
}

const Analysis& Library::analysis_of(const BookName& name) {
    Cached& book = books_[name];
    if (!book.is_stale) return *book.analysis;
    FileLayer unsaved;
    for (const auto& [path, document] : documents_) unsaved.lay_over(path, document.text);
    ProjectRequest request = given_;
    request.paths = name;
    book = {std::make_unique<Analysis>(std::move(request), unsaved, book.analysis.get()), false};
    return *book.analysis;
}

/// A file is a book by itself, unless a folder round it is a book that suits it better.
Library::BookName Library::find_book(const fs::path& path) {
    const auto names_it = [&](const fs::path& each) { return lies_within(path, each); };
    if (std::ranges::any_of(given_.paths, names_it)) return given_.paths;
    BookName best{path};
    std::size_t least = misfit(analysis_of(best), path);
    const bool has_front_matter = documents_.at(path).text.starts_with("---");
    const fs::path top = !root_.empty() && lies_within(path, root_) ? real_path(root_) : path.parent_path();
    constexpr int highest = 3;
    fs::path folder = path.parent_path();
    for (int level = 0; level < highest && (least > 0 || !has_front_matter); ++level, folder = folder.parent_path()) {
        if (!lies_within(folder, top) || !may_be_book(folder)) break;
        const Analysis& book = analysis_of({folder});
        const std::size_t own = misfit(book, path);
        if (own != npos && (own < least || (own == least && best[0] == path)) && is_tied_in(book, *book.file_of(path)))
            std::tie(best, least) = std::pair(BookName{folder}, own);
    }
    return best;
}

const Analysis* Library::book_of(const fs::path& path) {
    const auto found = documents_.find(real_path(path));
    if (found == documents_.end()) return given_.paths.empty() ? nullptr : &analysis_of(given_.paths);
    Document& document = found->second;
    if (!document.book) document.book = find_book(found->first);
    const Analysis& book = analysis_of(*document.book);
    const bool is_plain_markdown = *document.book != given_.paths &&
                                   std::ranges::count(book.diagnostics, Problem::no_sections, &Diagnostic::problem) > 0;
    return is_plain_markdown ? nullptr : &book;
}

std::vector<const Analysis*> Library::books() {
    std::vector<const Analysis*> all;
    for (const auto& [path, document] : documents_)
        if (const Analysis* book = book_of(path); book != nullptr && std::ranges::count(all, book) == 0)
            all.push_back(book);
    return all;
}

std::string Library::uri_for(const fs::path& path) const {
    const auto found = documents_.find(real_path(path));
    return found != documents_.end() ? found->second.uri : uri_of(path);
}

std::set<std::string> Library::open_uris() const {
    std::set<std::string> uris;
    for (const auto& [path, document] : documents_) uris.insert(document.uri);
    return uris;
}

std::optional<int> Library::version_of(const std::string& uri) const {
    const auto found = documents_.find(real_path(path_of(uri)));
    return found != documents_.end() ? found->second.version : std::nullopt;
}

} // namespace tabook::lsp
