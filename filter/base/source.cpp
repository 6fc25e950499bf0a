#include "filter/base/source.hpp"

#include "filter/base/handle.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>

namespace tabook {
namespace {

void close_file(std::FILE* file) {
    if (file != stdin) static_cast<void>(std::fclose(file));
}

} // namespace

Source::Source(fs::path path, SavedFile saved) : path_(std::move(path)), saved_(std::move(saved)) {
    for (std::size_t at = text().find('\n'); at != npos; at = text().find('\n', at + 1))
        line_starts_.push_back(static_cast<std::uint32_t>(at + 1));
}

Position Source::position(std::size_t offset) const {
    offset = std::min(offset, text().size());
    const auto next = std::ranges::upper_bound(line_starts_, offset);
    const std::size_t start = *std::prev(next);
    const std::size_t end = next == line_starts_.end() ? text().size() : *next - 1;
    const std::string_view before = text().substr(start, offset - start);
    const std::size_t saved_start = saved_.offset_of(start);
    const auto characters =
        std::ranges::count_if(saved_.text().substr(saved_start, saved_.offset_of(offset) - saved_start),
                              [](char c) { return !is_trail_byte(c); });
    return {static_cast<std::size_t>(next - line_starts_.begin()), static_cast<std::size_t>(characters) + 1, before,
            text().substr(offset, end - offset)};
}

void FileLayer::lay_over(const fs::path& path, std::string bytes) { unsaved_[real_path(path)] = std::move(bytes); }

bool FileLayer::exists(const fs::path& path) const {
    return fs::exists(path) || (!unsaved_.empty() && unsaved_.contains(real_path(path)));
}

std::string FileLayer::read(const fs::path& path, std::size_t most) const {
    const auto found = unsaved_.empty() ? unsaved_.end() : unsaved_.find(real_path(path));
    return found != unsaved_.end() ? found->second.substr(0, most + 1) : read_file(path, most);
}

std::string_view Sources::text_at(Place place) const {
    if (!place.known() || !at(place.file).has_lines()) return {};
    const std::string_view text = at(place.file).text();
    return text.substr(std::min<std::size_t>(place.offset, text.size()), place.length);
}

std::string Sources::file_and_line(Place place) const {
    const Source& source = (*this)[place.file];
    return cat(source.name(), ':', source.position(place.offset).line);
}

Place Sources::find_word(Place within, std::string_view word) const {
    const std::string_view text = word.empty() ? "" : text_at(within);
    for (std::size_t at = text.find(word); at < text.size(); at = text.find(word, at + 1)) {
        std::size_t end = at + word.size();
        if (!is_name_character(last_code_point(text.substr(0, at))) &&
            (end == text.size() || !is_name_character(next_code_point(text, end))))
            return within.part(at, word.size());
    }
    return {};
}

Place Sources::find_spread(Place from, std::string_view text) const {
    constexpr std::size_t widest_gap = 200;
    const std::string_view written = text_at(from.part(0, widest_gap * text.size()));
    std::size_t start = npos;
    std::size_t end = 0;
    for (const char c : text) {
        if (is_space(c)) continue;
        const std::size_t gap = written.substr(end, widest_gap).find(c);
        if (gap == npos) return {};
        start = std::min(start, end + gap);
        end += gap + 1;
    }
    return start == npos ? Place{} : from.part(start, end - start);
}

fs::path real_path(const fs::path& path) { return fs::weakly_canonical(fs::current_path() / path); }

bool names_markdown(const fs::path& path) { return among(ascii_lower(path.extension().string()), ".md .markdown"); }

bool lies_within(const fs::path& path, const fs::path& folder) {
    return *real_path(path).lexically_relative(real_path(folder)).begin() != "..";
}

bool is_hidden_entry(const fs::path& path) {
    const std::string name = path.filename().string();
    return name.starts_with('.') || name == "node_modules";
}

std::set<fs::path> folders_below(const fs::path& folder) {
    std::set<fs::path> folders{folder};
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored))
        if (entry.is_directory(ignored) && !entry.is_symlink(ignored) && !is_hidden_entry(entry.path()))
            folders.merge(folders_below(entry.path()));
    return folders;
}

std::string read_file(const fs::path& path, std::size_t most) {
    const auto failure = [&] { return Failure(cat("cannot read ", path.string(), ": ", std::strerror(errno))); };
    const Handle<std::FILE, close_file> file(path == "-" ? stdin : std::fopen(path.string().c_str(), "rb"));
    if (!file) throw failure();
    std::string bytes;
    std::error_code unknown;
    if (const auto size = fs::file_size(path, unknown); !unknown) bytes.reserve(std::min<std::size_t>(size, most + 1));
    std::array<char, 16384> buffer; // NOLINT(*-member-init): filled by the read
    while (const std::size_t got =
               std::fread(buffer.data(), 1, std::min(buffer.size(), most + 1 - bytes.size()), file.get()))
        bytes.append(buffer.data(), got);
    if (std::ferror(file.get()) != 0) throw failure();
    return bytes;
}

} // namespace tabook
