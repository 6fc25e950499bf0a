#include "importers/typed/office/docx_parts.hpp"

#include "filter/base/text.hpp"
#include "importers/typed/office/office.hpp"

namespace tabook {

DocxRelations::DocxRelations(Package& package, const std::string& part) {
    const fs::path path(part);
    for (const Xml relation :
         package.xml((path.parent_path() / "_rels" / path.filename()).string() + ".rels").children()) {
        const std::string address = relation["Target"];
        const bool outside = relation["TargetMode"] == "External" || address.starts_with('#');
        const std::string target = outside ? address : path_from(part, address);
        by_id_.emplace(relation["Id"], target);
        by_kind_.emplace(fs::path(relation["Type"]).filename().string(), target);
    }
    by_id_.erase("");
}

std::string DocxRelations::target(const std::string& id) const { return by_id_.contains(id) ? by_id_.at(id) : ""; }

std::vector<std::string> DocxRelations::all_of(const std::string& kind) const {
    std::vector<std::string> parts;
    for (auto [each, end] = by_kind_.equal_range(kind); each != end; ++each) parts.push_back(each->second);
    return parts;
}

std::string DocxRelations::part_of(const std::string& kind, const std::string& usual) const {
    return by_kind_.contains(kind) ? by_kind_.lower_bound(kind)->second : usual;
}

std::string main_part_of_docx(Package& package) {
    const std::string part = DocxRelations(package, "").part_of("officeDocument", "word/document.xml");
    return package.xml(part).name() == "document" ? part : "";
}

bool is_on(Xml property) { return property && !among(property["val"], "0 false off none"); }

Xml chosen_form(Xml alternatives) {
    const Xml fallback = alternatives.child("Fallback");
    for (const Xml each : alternatives.children())
        if (each.name() == "Choice" && (!fallback || among(each["Requires"], "wps wpg wpc wp14 w14 a14 v")))
            return each;
    return fallback;
}

} // namespace tabook
