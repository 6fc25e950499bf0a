#include "formats/site/file_names.hpp"

#include "filter/base/text.hpp"
#include "filter/model/answer.hpp"
#include "formats/bytes/digest.hpp"
#include "formats/site/ownership.hpp"
#include "formats/site/seal.hpp"

#include <algorithm>

namespace tabook {
namespace {

constexpr std::size_t name_bytes = 12;

std::string exclusive_or(std::string a, std::string_view b) {
    a.resize(name_bytes);
    for (std::size_t i = 0; i < name_bytes; ++i) a[i] = static_cast<char>(a[i] ^ b[i]);
    return a;
}

std::string key_of(const Book& book) {
    if (!book.settings.secret.empty()) return sha256("secret\n" + book.settings.secret);
    std::string text = "title\n" + book.settings.title;
    for (const Section& section : book.sections)
        if (const Riddle* riddle = riddle_in(section, Edition::site))
            for (const Answer& answer : riddle->answers)
                for (const Spelling& spelling : answer.spellings)
                    if (!answer.reply) append(text, '\n', spelling.normal);
    return sha256(text);
}

} // namespace

Marks::Marks(const Book& book) : key_(key_of(book)) {}

FileNames::FileNames(const Book& book, const std::function<void(double)>& progress)
    : Marks(book), settings_(book.settings), hashes_(book.sections.size()) {
    for (std::size_t i = 0; i < book.sections.size(); ++i) {
        if (riddle_in(book.sections[i], Edition::site) == nullptr) continue;
        list_doors(book.sections[i], riddles_[i]);
        if (!settings_.seal) name_doors(book.sections[i], riddles_[i]);
    }
    if (settings_.seal) name_sealed_doors(progress);
    for (std::size_t i = 0; i < book.sections.size(); ++i)
        sections_.push_back(page(hashes_[i].empty() ? keyed("section", book.sections[i].first_name()) : hashes_[i]));
}

std::string Marks::keyed(std::string_view purpose, std::string_view name) const {
    return hmac_sha256(key_, cat(purpose, '\n', name));
}

std::string FileNames::page(std::string_view hash) const {
    return cat(settings_.prefix, base36(hash.substr(0, name_bytes)), ".html");
}

std::string FileNames::matter(const Matter& matter) const { return page(keyed("matter", matter.first_name())); }

std::string FileNames::file(std::string_view name, std::string_view extension) const {
    return owned_name(settings_, keyed("file", name), extension);
}

std::string Marks::mark(std::string_view purpose, std::string_view name) const {
    return hex(keyed(purpose, name).substr(0, 4));
}

void FileNames::list_doors(const Section& section, RiddleNames& names) const {
    const Riddle& riddle = *riddle_in(section, Edition::site);
    names.salt = riddle.salt.value_or(base36(keyed("salt", section.first_name()).substr(0, name_bytes)));
    std::set<std::string> seen;
    const auto add_door = [&](const Answer& answer, const Spelling& spelling, const std::string& compared) {
        if (!seen.contains(compared)) names.doors.push_back({&answer, &spelling, compared});
        seen.insert(compared);
    };
    for (const Answer& answer : riddle.answers)
        for (const Spelling& spelling : answer.spellings) add_door(answer, spelling, spelling.normal);
    if (riddle.exact) return;
    // Plain letters come last, and so name no section's page.
    for (const Answer& answer : riddle.answers)
        for (const Spelling& spelling : answer.spellings) add_door(answer, spelling, plain_letters(spelling.normal));
}

void FileNames::name_sealed_doors(const std::function<void(double)>& progress) {
    std::vector<DoorKeys> keys;
    for (const auto& [section, riddle] : riddles_)
        for (const Door& door : riddle.doors) keys.push_back({door.compared, riddle.salt});
    derive_keys(keys, settings_.seal_rounds, progress);
    auto derived = keys.begin();
    for (auto& [section, riddle] : riddles_)
        for (Door& door : riddle.doors) {
            door.file = page(derived->hash);
            door.key = (derived++)->key;
        }
}

void FileNames::name_doors(const Section& section, RiddleNames& names) {
    std::vector<std::string> hashes;
    hashes.reserve(names.doors.size());
    for (const Door& door : names.doors) hashes.push_back(sha256(names.salt + door.compared));

    // A join: the correction turns the first answer's hash into the name that its page already has.
    const auto first = static_cast<std::size_t>(
        std::ranges::find_if(names.doors, [](const Door& door) { return !door.answer->reply; }) - names.doors.begin());
    const std::string& joined = hashes_[names.doors[first].answer->target];
    names.correction = joined.empty() ? std::string(name_bytes, '\0') : exclusive_or(hashes[first], joined);
    const auto clashes = [&] {
        for (std::size_t i = 0; i < hashes.size(); ++i)
            if (const std::string hash = exclusive_or(hashes[i], names.correction);
                taken_.contains(hash) && (i != first || hash != joined))
                return true;
        return false;
    };
    for (int attempt = 1; clashes(); ++attempt)
        names.correction = keyed("correction", cat(section.first_name(), ' ', attempt)).substr(0, name_bytes);

    for (std::size_t i = 0; i < hashes.size(); ++i) {
        Door& door = names.doors[i];
        const std::string hash = exclusive_or(hashes[i], names.correction);
        taken_.insert(hash);
        door.file = page(hash);
        if (!door.answer->reply && hashes_[door.answer->target].empty()) hashes_[door.answer->target] = hash;
    }
}

} // namespace tabook
