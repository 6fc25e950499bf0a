#include "formats/compose/metadata.hpp"

#include "filter/base/text.hpp"
#include "filter/settings/isbn.hpp"
#include "formats/bytes/digest.hpp"

#include <algorithm>
#include <chrono>

namespace tabook {
namespace {

std::string padded(long long number, std::size_t width) {
    const std::string digits = std::to_string(number);
    return std::string(width - std::min(width, digits.size()), '0') + digits;
}

/// A year, month or day as a whole day.
std::string first_day(const std::string& date) { return date + std::string("0000-01-01").substr(date.size()); }

std::string words_in(const Nodes& paragraphs) {
    std::vector<std::string> texts;
    for (const Node& paragraph : paragraphs) texts.push_back(plain_text(paragraph.children));
    return join(texts, " ");
}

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

std::vector<std::string> credits_of(const Job& job) {
    const Settings& settings = job.book.settings;
    std::vector<std::string> credits;
    for (const auto& [phrase, name] :
         Pairs{{"illustrated-by", settings.illustrator}, {"translated-by", settings.translator}})
        if (!name.empty()) credits.push_back(job.wording.fill(phrase, {{"name", name}}));
    return credits;
}

Nodes imprint_of(const Job& job, Edition edition) {
    const Settings& settings = job.book.settings;
    Nodes paragraphs = job.book.rights;
    std::string isbn = edition == Edition::print  ? settings.print_isbn
                       : edition == Edition::epub ? settings.epub_isbn
                                                  : "";
    if (const std::string_view own = without_isbn_label(settings.identifier);
        edition == Edition::print && isbn.empty() && contains(ascii_lower(settings.identifier), "isbn"))
        isbn = own;
    if (!isbn.empty()) paragraphs.push_back({Paragraph{}, only_text("ISBN " + isbn)});
    return paragraphs;
}

std::string running_head_of(const Settings& settings) {
    const std::string& head = settings.look.running_head;
    const Pairs slots{
        {"{title}", settings.title}, {"{subtitle}", settings.subtitle}, {"{author}", join(settings.authors, ", ")}};
    std::string words;
    for (std::size_t at = 0; at < head.size();) {
        const auto slot =
            std::ranges::find_if(slots, [&](const auto& each) { return head.substr(at).starts_with(each.first); });
        words += slot == slots.end() ? head.substr(at, 1) : slot->second;
        at += slot == slots.end() ? 1 : slot->first.size();
    }
    return words;
}

Values book_values(const Job& job) {
    const Settings& settings = job.book.settings;
    Values phrases;
    for (const auto& [key, phrase] : job.wording.phrases()) phrases.emplace_back(key, phrase);
    std::vector<Values> credits;
    for (const std::string& credit : credits_of(job)) credits.push_back({{"credit", credit}});
    return {{"title", settings.title},
            {"subtitle", settings.subtitle},
            {"author", join(settings.authors, ", ")},
            {"credits", std::move(credits)},
            {"illustrator", settings.illustrator},
            {"translator", settings.translator},
            {"draft", settings.draft},
            {"description", words_in(job.book.description)},
            {"publisher", settings.publisher},
            {"rights", words_in(job.book.rights)},
            {"date", settings.date},
            {"lang", settings.lang},
            {"dir", std::string(job.wording.right_to_left() ? "rtl" : "ltr")},
            {"proof", settings.proof},
            {"say", std::move(phrases)}};
}

} // namespace tabook
