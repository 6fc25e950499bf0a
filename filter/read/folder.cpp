#include "filter/read/folder.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/saved.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/model/heading_names.hpp"

#include <algorithm>
#include <set>

namespace tabook {
namespace {

/// Sorts as people do: letter case aside, and numbers by their value.
std::string natural_key(const fs::path& path) {
    constexpr std::size_t digits = 20;
    const std::string name = lower_case(nfc(printable(path.stem().string())));
    std::string key;
    for (std::size_t at = 0; at < name.size();) {
        const std::size_t end = std::min(name.find_first_not_of("0123456789", at), name.size());
        key += end == at ? name.substr(at, 1)
                         : std::string(digits - std::min(digits, end - at), '0') + name.substr(at, end - at);
        at = std::max(end, at + 1);
    }
    return key;
}

[[noreturn]] void refuse_loop(const fs::path& link) {
    throw Failure(cat(link.string(), " is a link to a folder that holds it, which makes a loop\nremove the link"));
}

struct Gatherer {
    fs::path root;
    std::vector<fs::path> files{};
    std::set<fs::path> open{}; // the folders on the way here
    std::set<fs::path> seen{};

    void add(const fs::path& folder) {
        const fs::path real = fs::canonical(folder);
        if (!open.insert(real).second || open.size() > limits::nesting) refuse_loop(folder);
        std::vector<std::pair<std::string, fs::path>> entries;
        if (seen.insert(real).second)
            for (const fs::directory_entry& entry : fs::directory_iterator(folder))
                if (!is_hidden_entry(entry.path())) entries.emplace_back(natural_key(entry.path()), entry.path());
        std::ranges::sort(entries);
        for (const auto& [key, path] : entries) add_entry(path);
        open.erase(real);
    }

    void add_entry(const fs::path& path) {
        std::error_code fault;
        const fs::file_status status = fs::status(path, fault);
        if (fault == std::errc::too_many_symbolic_link_levels)
            throw Failure(cat(path.string(), " is a link in a loop of links\nremove it"));
        const bool markdown = fs::is_regular_file(status) && names_markdown(path);
        if (!markdown && !fs::is_directory(status)) return;
        if (fs::is_symlink(path) && !open.contains(fs::canonical(path)) && !lies_within(path, root)) {
            if (lies_within(root, path)) refuse_loop(path);
            throw Failure(cat(path.string(),
                              " is a link that leads outside the book's folder\ncopy what it leads to, or remove it"));
        }
        if (!markdown) return add(path);
        if (seen.insert(fs::canonical(path)).second) files.push_back(path);
    }
};

} // namespace

std::vector<fs::path> markdown_files(const fs::path& folder) {
    Gatherer gatherer{folder};
    gatherer.add(folder);
    if (gatherer.files.empty())
        throw Failure(cat("the folder ", folder.string(), " has no Markdown files\na book's files end in .md"));
    return std::move(gatherer.files);
}

std::string name_for_file(const fs::path& file, const fs::path& folder) {
    std::vector<std::string> steps;
    const fs::path within = file.lexically_relative(folder).replace_extension();
    for (const fs::path& step : within)
        steps.push_back(github_anchor(replace_all(nfc(printable(step.string())), ".", "-")));
    const std::string name = join(steps, "/");
    return name.empty() ? "section" : name;
}

} // namespace tabook
