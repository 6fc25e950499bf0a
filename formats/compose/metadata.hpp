// What the editions say about the book itself.
#pragma once

#include "formats/compose/job.hpp"

namespace tabook {

/// The setting `identifier`, or else `default_identifier`.
std::string identifier_of(const Settings& settings);
/// A UUID that lasts as long as the title and the authors do.
std::string default_identifier(const Settings& settings);

/// The book's date if it is a year, a month or a day in ISO form; else nothing.
std::string iso_date(const Settings& settings);
/// When the edition was made, as 2031-05-17T00:00:00Z: by the later of SOURCE_DATE_EPOCH and `date`, never by the
/// clock.
std::string timestamp(const Job& job);

/// "Illustrated by" and "Translated by", with their names.
std::vector<std::string> credits_of(const Job& job);
/// The paragraphs of the back of the title page: the rights, and the edition's ISBN.
Nodes imprint_of(const Job& job, Edition edition);
/// The words above each printed page.
std::string running_head_of(const Settings& settings);
/// The template variables that every edition has: title, subtitle, author, lang, dir and so on.
Values book_values(const Job& job);

} // namespace tabook
