#include "cli/serve/bar.hpp"

#include "filter/base/text.hpp"
#include "filter/model/graph.hpp"
#include "formats/bytes/digest.hpp"
#include "formats/site/file_names.hpp"
#include "formats/site/game_data.hpp"
#include "formats/site/script.hpp"

namespace tabook {

std::string bar_data(const Job& job) {
    const Book& book = job.book;
    const FileNames names(book);
    const Graph ways_in = reversed(graph_of(book, Edition::site));
    std::vector<Values> sections;
    for (std::size_t i = 0; i < book.sections.size(); ++i) {
        const Section& section = book.sections[i];
        std::vector<Values> from;
        for (const std::size_t each : ways_in[i]) from.push_back({{"name", book.sections[each].name}});
        Values& values = sections.emplace_back(Values{{"name", section.name},
                                                      {"number", cat(job.numbers[i])},
                                                      {"page", names.section(i)},
                                                      {"from", from},
                                                      {"start", i == book.start},
                                                      {"title", plain_text(section.title)},
                                                      {"print", hex(sha256(plain_text(section.body)).substr(0, 4))},
                                                      {"place", job.sources.file_and_line(section.place)}});
        const auto riddle = names.riddles().find(i);
        if (riddle == names.riddles().end()) continue;
        std::vector<Values> doors;
        for (const Door& door : riddle->second.doors)
            doors.push_back({{"answer", door.compared == door.spelling->normal ? door.spelling->text : door.compared},
                             {"file", door.file},
                             {"leads", door.answer->reply ? "(a reply)" : book.sections[door.answer->target].name}});
        values.insert(
            values.end(),
            {{"salt", riddle->second.salt}, {"correction", base36(riddle->second.correction)}, {"doors", doors}});
    }
    std::vector<Values> sheet;
    for (int i = 0; book.game && i < static_cast<int>(book.game->entries.size()); ++i)
        if (const rules::Variable& variable = book.game->variable(i);
            rules::traits_of(variable.kind).told != rules::Told::never && !variable.is_passing())
            sheet.push_back({{"id", site_id(book.game->program, i, names)},
                             {"key", variable.key},
                             {"name", book.game->entry(i).general_name()},
                             {"capped", variable.capped},
                             {"mark", variable.is_mark()}});
    return to_json({{"sections", sections}, {"sheet", sheet}});
}

} // namespace tabook
