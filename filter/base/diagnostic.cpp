#include "filter/base/diagnostic.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"

#include <algorithm>
#include <array>
#include <tuple>

namespace tabook {
namespace {

struct ProblemRow {
    std::string_view code;
    Severity severity;
};

constexpr std::array rows{
#define ROW(code, severity) ProblemRow{#code, Severity::severity},
    TABOOK_PROBLEMS(ROW)
#undef ROW
};

} // namespace

std::vector<Problem> all_problems() {
    std::vector<Problem> problems(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) problems[i] = static_cast<Problem>(i);
    return problems;
}

std::string code_of(Problem problem) { return replace_all(rows.at(static_cast<std::size_t>(problem)).code, "_", "-"); }

Severity severity_of(Problem problem) { return rows.at(static_cast<std::size_t>(problem)).severity; }

std::string_view name_of(Severity severity) {
    constexpr std::array names{"note", "warning", "error"};
    return names.at(static_cast<std::size_t>(severity));
}

void refuse_size(Place place, std::string message, std::string hint) {
    throw Refusal{{Problem::too_large, place, std::move(message), std::move(hint)}};
}

void refuse_nesting(Place place) {
    refuse_size(place.part(0, 1), cat("this is nested more than ", limits::nesting, " deep"),
                "close some of the lists, quotations, divs or tags around it");
}

void refuse_wide_table(Place place) {
    refuse_size(place.part(0, 1), cat("this table has more than ", limits::table_columns, " columns"),
                "split the table");
}

Diagnostic& Diagnostics::add(Problem problem, Place place, std::string message, std::string hint) {
    return all_.emplace_back(Diagnostic{problem, place, std::move(message), std::move(hint)});
}

std::size_t Diagnostics::count(Severity severity) const {
    return static_cast<std::size_t>(
        std::ranges::count(all_, severity, [](const Diagnostic& each) { return severity_of(each.problem); }));
}

Diagnostic Diagnostics::first_error() const {
    const std::vector<Diagnostic> list = sorted();
    return *std::ranges::find(list, Severity::error, [](const Diagnostic& each) { return severity_of(each.problem); });
}

std::vector<Diagnostic> Diagnostics::sorted() const {
    const auto key = [](const Diagnostic& d) { return std::tie(d.place.file, d.place.offset, d.problem, d.message); };
    std::vector<Diagnostic> list = all_;
    std::sort(list.begin(), list.end(), [&](const auto& a, const auto& b) { return key(a) < key(b); });
    list.erase(std::unique(list.begin(), list.end(), [&](const auto& a, const auto& b) { return key(a) == key(b); }),
               list.end());
    return list;
}

} // namespace tabook
