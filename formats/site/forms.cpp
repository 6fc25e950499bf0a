#include "formats/site/forms.hpp"

#include "filter/base/text.hpp"
#include "formats/bytes/digest.hpp"
#include "formats/compose/worder.hpp"

#include <nlohmann/json.hpp>

namespace tabook {
namespace {

/// A heading, a table or a list, as rows of cells. A header's row begins with "h", a task's with "x" or "o".
void add_rows(const Nodes& nodes, std::vector<std::vector<std::string>>& rows) {
    for (const Node& node : nodes) {
        std::vector<std::string> cells;
        if (const auto* row = node.as<Row>()) {
            cells.emplace_back(row->header ? "h" : "r");
            for (const Node& cell : node.children) cells.push_back(plain_text(cell.children));
        } else if (const auto* item = node.as<Item>(); item != nullptr && item->checked) {
            cells = {*item->checked ? "x" : "o", plain_text(node.children)};
        } else if (node.is_one_of<Paragraph, Heading>()) {
            cells = {"p", plain_text(node.children)};
        } else {
            add_rows(node.children, rows);
            continue;
        }
        for (std::string& cell : cells) cell = std::string(trim(cell));
        rows.push_back(std::move(cells));
    }
}

void add_forms(const Nodes& worded, const std::string& passage, nlohmann::ordered_json& forms) {
    int count = 0;
    walk(worded, [&](const Node& node) {
        const auto* div = node.as<Div>();
        if (div == nullptr || !div->attributes.has_class("sheet")) return;
        std::vector<std::vector<std::string>> rows;
        add_rows(node.children, rows);
        ++count;
        forms['f' + hex(sha256(cat(passage, ' ', count)).substr(0, 3))] = rows;
    });
}

} // namespace

nlohmann::ordered_json forms_of_matter(const Job& job, const std::function<bool(const Target&)>& wanted) {
    auto forms = nlohmann::ordered_json::object();
    if (!job.book.has_forms) return forms;
    for (std::size_t i = 0; i < job.book.matter.size(); ++i)
        if (const Matter& matter = job.book.matter[i]; wanted({Target::Kind::matter, i}))
            add_forms(Worder(job, Edition::site)(matter.body), matter.first_name(), forms);
    return forms;
}

nlohmann::ordered_json forms_of_section(const Job& job, std::size_t section) {
    auto forms = nlohmann::ordered_json::object();
    const Section& own = job.book.sections[section];
    add_forms(Worder(job, Edition::site)(own), own.first_name(), forms);
    return forms;
}

} // namespace tabook
