// Reading the values of settings. Each function throws BadValue.
#pragma once

#include "filter/settings/settings.hpp"

namespace tabook::values {

std::string line(std::string_view text);
int whole(std::string_view text, int least, int most);
double number(std::string_view text, double least, double most);
bool truth(std::string_view text);
/// One of the space-separated `choices`.
std::string choice(std::string_view text, std::string_view choices);
/// In points. `unit` is that of a bare number.
double length(std::string_view text, double least, double most, std::string_view unit = "");
bool is_language(std::string_view tag);
std::string language(std::string_view text);
/// A plain file name's beginning or whole: nothing that could lead to another folder.
std::string file_name(std::string_view text, std::string_view ending = "");
std::string alphabet(std::string_view text);
/// As it is written, without "ISBN". Throws a MistypedValue if only its check digit is wrong.
std::string isbn(std::string_view text);
Colour colour(std::string_view text);
Dice dice(std::string_view text);
/// So few that a book's pages can show all their throws.
Dice few_dice(std::string_view text);
void paper_size(PageSettings& page, std::string_view text);
/// The options of LaTeX's geometry package, as Pandoc takes them. Those that mean nothing here pass.
void geometry(PageSettings& page, std::string_view text);

} // namespace tabook::values
