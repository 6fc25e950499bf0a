#include "cli/edit/texts.hpp"

#include "cli/output/rewrite.hpp"
#include "cli/serve/watcher.hpp"
#include "filter/base/decode.hpp"
#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/read/folder.hpp"
#include "formats/bytes/digest.hpp"

namespace tabook {
namespace {

std::string digest_of(const std::optional<std::string>& bytes) { return bytes ? base36(sha256(*bytes)) : ""; }

std::string for_page(const SavedFile& file) {
    const std::string_view text = without_byte_order_mark(file.text());
    return replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
}

/// In UTF-8, where the file's own encoding cannot hold it.
std::string for_disk(std::string_view text, const SavedFile& file) {
    std::string saved =
        cat(file.text().starts_with(byte_order_mark) ? byte_order_mark : "", replace_all(text, "\n", file.line_end()));
    return file.encoded(saved).value_or(saved);
}

/// To keep a version is never a reason to refuse the text itself.
void try_to_keep(const std::function<void()>& keep) {
    try {
        keep();
    } catch (const std::runtime_error&) {
        return; // the next save tries again, and reports it
    }
}

} // namespace

Texts::Texts(const ProjectRequest& book) : encoding_(book.encoding) {
    for (const fs::path& path : book.paths) paths_.push_back(fs::absolute(path).lexically_normal());
    folder_ = fs::is_directory(paths_[0]) ? (paths_[0] / "").parent_path() : paths_[0].parent_path();
}

fs::path Texts::path_of(const std::string& name) const {
    fs::path path = (folder_ / name).lexically_normal();
    const auto holds = [&](const fs::path& each) {
        const fs::path inner = path.lexically_relative(each);
        return each == path || (fs::is_directory(each) && lies_within(path, each) && names_markdown(path) &&
                                std::ranges::none_of(inner, is_hidden_entry));
    };
    if (fs::is_directory(path) || std::ranges::none_of(paths_, holds))
        throw Failure(quote(name) + " is no file of this book");
    return path;
}

SavedFile Texts::decode(const std::string& bytes, const fs::path& path) const {
    Workspace own;
    add_source(own.sources, path, bytes, own.diagnostics, encoding_);
    return own.sources[0].saved();
}

Versions& Texts::versions_of(const std::string& name) {
    const fs::path own = path_of(name).lexically_relative(folder_);
    return versions_.try_emplace(own.string(), folder_, own).first->second;
}

Pairs Texts::list() {
    const std::lock_guard lock(mutex_);
    Pairs files;
    for (const fs::path& path : paths_)
        for (const fs::path& file : fs::is_directory(path) ? markdown_files(path) : std::vector{path}) {
            const std::string name = file.lexically_relative(folder_).generic_string();
            auto& [stamp, digest] = digests_[name];
            if (std::string now = stamp_of(file); now != stamp) {
                digest = digest_of(bytes_on_disk(file, limits::source_bytes));
                stamp = std::move(now);
            }
            files.emplace_back(name, digest);
        }
    return files;
}

Texts::Text Texts::read(const std::string& name) {
    const std::lock_guard lock(mutex_);
    const fs::path path = path_of(name);
    const std::optional<std::string> bytes = bytes_on_disk(path, limits::source_bytes);
    if (!bytes) return {};
    Text text{for_page(decode(*bytes, path)), digest_of(bytes)};
    try_to_keep([&] { versions_of(name).keep(*bytes); });
    return text;
}

std::optional<std::string> Texts::save(const std::string& name, const std::string& base, std::string_view text) {
    const std::lock_guard lock(mutex_);
    const fs::path path = path_of(name);
    const std::optional<std::string> before = bytes_on_disk(path, limits::source_bytes);
    if (digest_of(before) != base) return std::nullopt;
    const std::string after = for_disk(text, decode(before.value_or(""), path));
    static_cast<void>(decode(after, path)); // what could not be opened again is not saved
    if (after == before) return base;
    if (before) versions_of(name).keep(*before);
    rewrite_files({{path, before, after}}, folder_);
    digests_.erase(name);
    try_to_keep([&] { versions_of(name).keep_save(before.value_or(""), after); });
    return digest_of(after);
}

std::vector<std::string> Texts::versions(const std::string& name) {
    const std::lock_guard lock(mutex_);
    return versions_of(name).list();
}

std::string Texts::read_version(const std::string& name, const std::string& version) {
    const std::lock_guard lock(mutex_);
    return for_page(decode(versions_of(name).read(version), name));
}

void Texts::keep(const std::string& name, const std::string& text) {
    const std::lock_guard lock(mutex_);
    versions_of(name).keep(text);
}

} // namespace tabook
