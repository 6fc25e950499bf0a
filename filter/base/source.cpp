#include "filter/base/source.hpp"

#include "filter/base/handle.hpp"
#include "filter/base/text.hpp"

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

Source::Source(fs::path path, std::string text) : path_(std::move(path)), text_(std::move(text)) {}

Position Source::position(std::size_t offset) const {
    if (line_starts_.empty()) {
        line_starts_.push_back(0);
        for (std::size_t at = text_.find('\n'); at != npos; at = text_.find('\n', at + 1))
            line_starts_.push_back(static_cast<std::uint32_t>(at + 1));
    }
    offset = std::min(offset, text_.size());
    const auto next = std::ranges::upper_bound(line_starts_, offset);
    const std::size_t start = *std::prev(next);
    const std::size_t end = next == line_starts_.end() ? text_.size() : *next - 1;
    const std::string_view before = text().substr(start, offset - start);
    const auto characters = std::ranges::count_if(before, [](char c) { return !is_trail_byte(c); });
    return {static_cast<std::size_t>(next - line_starts_.begin()), static_cast<std::size_t>(characters) + 1, before,
            text().substr(offset, end - offset)};
}

bool lies_within(const fs::path& path, const fs::path& folder) {
    const auto real = [](const fs::path& any) { return fs::weakly_canonical(fs::current_path() / any); };
    return *real(path).lexically_relative(real(folder)).begin() != "..";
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
