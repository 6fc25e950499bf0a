#include "formats/numbering/lock.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"

#include <algorithm>
#include <unordered_map>

namespace tabook {
namespace {

constexpr long long format_version = 1;
constexpr std::string_view opening = "tabook-lock";
constexpr std::string_view closing = "end";

class LockReader {
  public:
    LockReader(std::string_view text, Place whole, Diagnostics& diagnostics)
        : text_(text), whole_(whole), diagnostics_(diagnostics) {}

    std::optional<Lock> run() && {
        std::vector<std::string_view> lines;
        for (const std::string_view line : split(text_, '\n'))
            if (!trim(line).empty() && !trim(line).starts_with('#')) lines.push_back(trim(line));
        const auto conflict = std::ranges::find_if(
            lines, [](std::string_view line) { return among(line.substr(0, 7), "<<<<<<< ======= >>>>>>> |||||||"); });
        if (conflict != lines.end()) {
            error(*conflict, "the lock holds a merge conflict", "keep one side of each conflict, and remove the marks");
        } else if (read_version(lines.empty() ? text_ : lines.front())) {
            for (const std::string_view line : std::span(lines).subspan(1))
                if (line != closing || line.data() != lines.back().data()) read_line(line);
            if (lines.back() != closing) error(lines.back(), "the lock is cut short: its last line must be `end`");
        }
        return sound_ ? std::optional(std::move(lock_)) : std::nullopt;
    }

  private:
    [[nodiscard]] Place place_of(std::string_view line) const {
        return whole_.part(offset_within(text_, line), line.size());
    }

    Diagnostic&
    error(std::string_view line, std::string message,
          std::string hint = "mend it or restore it from a copy; `tabook lock --no-lock` would start afresh") {
        sound_ = false;
        return diagnostics_.add(Problem::bad_lock, place_of(line), std::move(message), std::move(hint));
    }

    bool read_version(std::string_view line) {
        lock_.place = place_of(line);
        const long long version =
            line.starts_with(opening) ? parse_integer(trim(line.substr(opening.size()))).value_or(0) : 0;
        if (version < 1) error(line, cat("this is not a lock: it must begin `", opening, ' ', format_version, '`'));
        if (version > format_version)
            error(line, cat("this lock has format ", version, ", and this tabook reads only format ", format_version),
                  "install a newer tabook");
        return sound_;
    }

    void read_line(std::string_view line) {
        const auto words = split_words(line);
        const long long number = parse_integer(words[0]).value_or(0);
        if (words[0].ends_with(':') && is_alpha(line[0])) {
            lock_.made_for.emplace_back(words[0].substr(0, words[0].size() - 1), trim(line.substr(words[0].size())));
        } else if (words.size() != 2 || number < 1 || number > 2LL * limits::section_number) {
            error(line, "this line of the lock is not a number and a section's name");
        } else {
            const std::string name(words[1]);
            lock_.entries.push_back({static_cast<int>(number), name, place_of(line)});
            for (const std::string& what : {cat("the number ", number), cat("the section ", quote(name))}) {
                const auto [first, fresh] = seen_.emplace(what, place_of(line));
                if (fresh) continue;
                error(line, cat("the lock has ", what, " twice"), "remove one of the two lines")
                    .point_to(first->second, "the first is here");
            }
        }
    }

    std::string_view text_;
    Place whole_;
    Diagnostics& diagnostics_;
    Lock lock_;
    std::unordered_map<std::string, Place> seen_;
    bool sound_ = true;
};

} // namespace

std::optional<Lock> parse_lock(const Sources& sources, Place whole, Diagnostics& diagnostics) {
    return LockReader(sources[whole.file].text(), whole, diagnostics).run();
}

std::string write_lock(Lock lock) {
    std::string text = cat(opening, ' ', format_version,
                           "\n# The section numbers of every edition. Keep this file with the source.\n\n");
    for (const auto& [key, value] : lock.made_for) append(text, key, ": ", value, '\n');
    text += '\n';
    std::ranges::sort(lock.entries, {}, &Lock::Entry::number);
    for (const Lock::Entry& entry : lock.entries) append(text, entry.number, ' ', entry.name, '\n');
    return cat(text, closing, '\n');
}

} // namespace tabook
