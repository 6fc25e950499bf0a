// The bounds on input. They lie far above real books, and keep every build quick and small.
#pragma once

#include <cstddef>

namespace tabook::limits {

constexpr std::size_t megabyte = std::size_t{1024} * 1024;

constexpr std::size_t source_bytes = 32 * megabyte;
constexpr std::size_t pandoc_json_bytes = 64 * megabyte;
constexpr std::size_t front_matter_bytes = megabyte / 4;
constexpr std::size_t yaml_aliases = 100;
constexpr std::size_t sections = 50'000;
constexpr int section_number = 100'000;
constexpr std::size_t nesting = 100;
constexpr std::size_t markup = 2'000'000; // lines, brackets, full stops and the like: each costs a node
constexpr std::size_t open_brackets = 1'000;
constexpr std::size_t table_columns = 100;
constexpr std::size_t table_cells = 200'000;
constexpr std::size_t repeated_bytes = 16 * megabyte; // what reference links and footnotes copy
constexpr int rule_number = 1'000'000;
constexpr int die_sides = 1'000;
constexpr std::size_t rule_bytes = 1'000;
constexpr std::size_t rule_nesting = 30;
constexpr std::size_t payments = 100;         // of one choice or offer
constexpr std::size_t rule_steps = 1'000'000; // in all sections, with each call and each foe's rounds written out
constexpr std::size_t rule_calls = 100'000;   // with arguments, each of which is read anew
constexpr std::size_t parameters = 10;
constexpr std::size_t kinds = 50;
constexpr int shared_points = 100;
constexpr std::size_t chosen_among = 50; // the offers within one `choose`
constexpr std::size_t market_rows = 200;
constexpr std::size_t foes_together = 12;
constexpr std::size_t noted_sections = 200;
constexpr std::size_t other_books = 50;
constexpr int foot_dice_throws = 1'296; // as four dice have
constexpr std::size_t sheet_names = 2'000;
constexpr std::size_t sheet_entries = 100'000;
constexpr std::size_t riddle_lines = 1'000;
constexpr std::size_t asset_bytes = 256 * megabyte;
constexpr std::size_t unpacked_bytes = 512 * megabyte; // of a word processor's file
constexpr std::size_t xml_bytes = 128 * megabyte;
constexpr std::size_t xml_tags = 5'000'000;
constexpr std::size_t svg_bytes = 16 * megabyte;
constexpr std::size_t image_pixels = 100'000'000;

} // namespace tabook::limits
