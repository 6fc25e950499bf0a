#include "importers/twine/ledger.hpp"

#include "filter/base/text.hpp"
#include "filter/game/tokens.hpp"

#include <algorithm>

namespace tabook {

constexpr std::string_view prefix = "my_"; // for a variable whose name is a word of the rules

const std::string& Ledger::key_of(const std::string& variable) {
    const auto [entry, fresh] = keys_.try_emplace(variable);
    if (!fresh) return entry->second;
    std::string key;
    for (const char c : variable.substr(std::min(variable.find_first_not_of("$_"), variable.size()))) {
        const bool new_word = !is_alnum(c) || (c >= 'A' && c <= 'Z' && !key.empty());
        append(key, new_word && !key.ends_with('_') ? "_" : "", is_alnum(c) ? ascii_lower({&c, 1}) : "");
    }
    if (!draft::is_rule_name(key)) key = cat(prefix, key);
    while (kinds_.contains(key)) key += '2';
    kinds_[key] = Kind::unknown;
    return entry->second = key;
}

Ledger::Kind Ledger::kind_of(const std::string& key) const { return kinds_.at(key); }

void Ledger::learn(const std::string& key, Kind kind) {
    Kind& known = kinds_[key];
    const Kind now = known == Kind::unknown || known == kind ? kind : Kind::other;
    if (known != now) changed = true;
    known = now;
}

void Ledger::give_up(std::string_view code) {
    for (std::size_t at = 0; (at = code.find('$', at)) != npos;) {
        const std::size_t start = at++;
        while (at < code.size() && (is_alnum(code[at]) || code[at] == '_')) ++at;
        if (at > start + 1) learn(key_of(std::string(code.substr(start, at - start))), Kind::other);
    }
}

void Ledger::need_rules() {
    changed = changed || !needs_rules_;
    needs_rules_ = true;
}

std::string Ledger::visit_key(const std::string& passage) {
    const std::string& key = visits[passage] = key_of("seen " + passage);
    learn(key, Kind::truth);
    return key;
}

std::string Ledger::sheet() const {
    std::string scores;
    std::vector<std::string> codewords;
    for (const auto& [key, kind] : kinds_) {
        if (kind == Kind::truth) codewords.push_back(cat('"', key, '"'));
        const bool renamed = key.starts_with(prefix);
        if (kind == Kind::number)
            append(scores, "    \"", key, "\": {", renamed ? cat("name: \"", key.substr(prefix.size()), "\", ") : "",
                   "start: ", starts.contains(key) ? starts.at(key) : "0", lowered.contains(key) ? ", min: -1000" : "",
                   "}\n");
    }
    if (scores.empty() && codewords.empty() && !needs_rules_) return {};
    return cat("sheet:\n", scores.empty() ? "" : "  scores:\n", scores,
               scores.empty() || !codewords.empty() ? cat("  codewords: [", join(codewords, ", "), "]\n") : "");
}

} // namespace tabook
