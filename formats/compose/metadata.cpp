#include "formats/compose/metadata.hpp"

#include "filter/base/text.hpp"
#include "formats/bytes/digest.hpp"

#include <chrono>

namespace tabook {
namespace {

std::string padded(long long number, std::size_t width) {
    const std::string digits = std::to_string(number);
    return std::string(width - std::min(width, digits.size()), '0') + digits;
}

/// A year, month or day as a whole day.
std::string first_day(const std::string& date) { return date + std::string("0000-01-01").substr(date.size()); }

} // namespace

std::string default_identifier(const Settings& settings) {
    return "urn:uuid:" + uuid(sha256(cat(settings.title, '\n', join(settings.authors, "\n"))));
}

std::string identifier_of(const Settings& settings) {
    return settings.identifier.empty() ? default_identifier(settings) : settings.identifier;
}

std::string iso_date(const Settings& settings) {
    const std::string date = settings.date.substr(0, settings.date.find('T') == 10 ? 10 : npos);
    if (date.size() != 4 && date.size() != 7 && date.size() != 10) return {};
    const std::string day = first_day(date);
    const auto field = [&](std::size_t at, std::size_t size) {
        return parse_integer(day.substr(at, size)).value_or(0);
    };
    const auto parsed = std::chrono::year(static_cast<int>(field(0, 4))) / static_cast<int>(field(5, 2)) /
                        static_cast<int>(field(8, 2));
    return parsed.ok() && field(0, 4) > 0 && day[4] == '-' && day[7] == '-' ? date : "";
}

std::string timestamp(const Job& job) {
    using namespace std::chrono;
    const std::string date = iso_date(job.book.settings);
    const std::string published = date.empty() ? "" : first_day(date) + "T00:00:00Z";
    if (!job.epoch) return date.empty() ? "2000-01-01T00:00:00Z" : published;
    const sys_seconds moment{seconds(*job.epoch)};
    const year_month_day day(floor<days>(moment));
    const hh_mm_ss time(moment - floor<days>(moment));
    const std::string made =
        cat(padded(static_cast<int>(day.year()), 4), '-', padded(static_cast<unsigned>(day.month()), 2), '-',
            padded(static_cast<unsigned>(day.day()), 2), 'T', padded(time.hours().count(), 2), ':',
            padded(time.minutes().count(), 2), ':', padded(time.seconds().count(), 2), 'Z');
    return std::max(made, published);
}

Values book_values(const Job& job) {
    const Settings& settings = job.book.settings;
    Values phrases;
    for (const auto& [key, phrase] : job.wording.phrases()) phrases.emplace_back(key, phrase);
    return {{"title", settings.title},
            {"subtitle", settings.subtitle},
            {"author", join(settings.authors, ", ")},
            {"description", settings.description},
            {"publisher", settings.publisher},
            {"rights", settings.rights},
            {"date", settings.date},
            {"lang", settings.lang},
            {"dir", std::string(job.wording.right_to_left() ? "rtl" : "ltr")},
            {"proof", settings.proof},
            {"say", std::move(phrases)}};
}

} // namespace tabook
