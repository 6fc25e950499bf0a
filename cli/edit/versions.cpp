#include "cli/edit/versions.hpp"

#include "cli/output/delivery.hpp"
#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <ctime>

namespace tabook {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::system_clock;

// How much of a name tells its day, its hour, and its ten minutes.
constexpr std::size_t to_the_day = 10;
constexpr std::size_t to_the_hour = 13;
constexpr std::size_t to_ten_minutes = 15;

constexpr std::size_t much = 200; // bytes, as a paragraph has

/// How much of a text lies between its first change and its last.
std::size_t replaced(std::string_view before, std::string_view after) {
    const auto start = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    before.remove_prefix(start);
    after.remove_prefix(start);
    return static_cast<std::size_t>(before.rend() -
                                    std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first);
}

std::string name_at(Clock::time_point time) {
    const std::time_t seconds = Clock::to_time_t(time);
    std::tm parts{};
    gmtime_r(&seconds, &parts);
    std::array<char, 32> text{};
    std::strftime(text.data(), text.size(), "%Y-%m-%dT%H-%M-%S", &parts);
    return cat(text.data(), '.', cat(1000 + time.time_since_epoch() / 1ms % 1000).substr(1), 'Z');
}

} // namespace

Versions::Versions(const fs::path& book_folder, const fs::path& name)
    : folder_(book_folder / ".tabook/versions" / replace_all(name.generic_string(), "../", "^/")) {
    if (!lies_within(folder_, book_folder))
        throw Failure(cat((book_folder / ".tabook").string(), " leads out of the book's folder\nremove that link"));
}

std::vector<std::string> Versions::list() const {
    std::vector<std::string> names;
    std::error_code none;
    for (const auto& entry : fs::directory_iterator(folder_, none))
        if (entry.path().extension() == ".md" && entry.path().stem().string().ends_with('Z') && !entry.is_symlink())
            names.push_back(entry.path().stem().string());
    std::ranges::sort(names, std::greater());
    return names;
}

std::string Versions::read(const std::string& version) const {
    if (std::ranges::count(list(), version) == 0) throw Failure("there is no such version");
    return read_file(folder_ / (version + ".md"), limits::asset_bytes);
}

std::string Versions::add(const std::string& bytes) {
    Clock::time_point time = Clock::now();
    while (fs::exists(folder_ / (name_at(time) + ".md"))) time += 1ms;
    write_whole(folder_ / (name_at(time) + ".md"), bytes);
    return name_at(time);
}

void Versions::keep(const std::string& bytes) {
    if (const std::vector<std::string> all = list(); !all.empty() && read(all[0]) == bytes) return;
    add(bytes);
    last_.clear();
    thin_out();
}

void Versions::keep_save(const std::string& before, const std::string& after) {
    const std::string name = add(after);
    const auto drop = [&](const std::string& version) { fs::remove(folder_ / (version + ".md")); };
    const bool goes_on =
        last_.substr(0, to_ten_minutes) == name.substr(0, to_ten_minutes) && replaced(before, after) < much;
    const bool has_grown = after.size() >= longest_size_;
    if (goes_on && last_ != longest_) drop(last_);
    if (goes_on && has_grown) drop(longest_);
    // After a cut that was made bit by bit, the longest stays for good.
    if (!goes_on || has_grown || after.size() + much <= longest_size_) {
        longest_ = name;
        longest_size_ = after.size();
    }
    last_ = name;
}

void Versions::thin_out() const {
    const std::string a_day_ago = name_at(Clock::now() - 24h);
    const std::string a_month_ago = name_at(Clock::now() - 31 * 24h);
    std::string later;
    for (const std::string& name : list()) {
        const std::size_t size = name < a_month_ago ? to_the_day : name < a_day_ago ? to_the_hour : npos;
        if (name.substr(0, size) == later.substr(0, size)) fs::remove(folder_ / (name + ".md"));
        later = name;
    }
}

} // namespace tabook
