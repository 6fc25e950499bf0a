#include "filter/markdown/cursor.hpp"

#include "filter/base/text.hpp"

#include <algorithm>

namespace tabook::draft {

bool Cursor::pass_bracket(char bracket) {
    const std::string_view entities = bracket == '[' ? "&#91; &#x5b; &lsqb; &lbrack;" : "&#93; &#x5d; &rsqb; &rbrack;";
    while (at_ < text_.size()) {
        const char c = text_[at_++];
        if (c == bracket) return true;
        if (c == '\\' && at_ < text_.size()) {
            const char escaped = text_[at_++];
            if (escaped == bracket) return false;
        }
        if (c != '&') continue;
        const std::string_view entity = text_.substr(at_ - 1, 8);
        if (among(ascii_lower(entity.substr(0, entity.find(';') + 1)), entities)) return false;
    }
    return false;
}

std::size_t Cursor::pass(std::string_view part) {
    const std::size_t found = text_.find(part, at_);
    if (found == npos) return at_;
    at_ = found + part.size();
    return found;
}

void Cursor::pass_destination() {
    if (rest().starts_with('[')) {
        const std::size_t close = text_.find_first_of("[]", at_ + 1);
        if (close != npos && text_[close] == ']') at_ = close + 1;
    } else if (rest().starts_with('(')) {
        std::size_t depth = 0;
        char closing = 0; // of a title or a bracketed address
        for (std::size_t at = at_; at < text_.size(); ++at) {
            const char c = text_[at];
            if (c == '\\')
                ++at;
            else if (closing != 0)
                closing = c == closing ? '\0' : closing;
            else if (c == '<' || ((c == '"' || c == '\'') && is_space(text_[at - 1])))
                closing = c == '<' ? '>' : c;
            else if (c == '(')
                ++depth;
            else if (c == ')' && depth > 1)
                --depth;
            else if (c == ')') {
                at_ = at + 1;
                return;
            }
        }
    }
}

void Cursor::pass_code_span() {
    const auto run_at = [&](std::size_t at) { return std::min(text_.find_first_not_of('`', at), text_.size()) - at; };
    for (std::size_t open = text_.find('`', at_); open != npos; open = text_.find('`', open)) {
        if (open > 0 && text_[open - 1] == '\\') {
            ++open;
            continue;
        }
        const std::size_t run = run_at(open);
        open += run;
        for (std::size_t close = text_.find('`', open); close != npos; close = text_.find('`', close + run_at(close)))
            if (run_at(close) == run) {
                at_ = close + run;
                return;
            }
    }
}

bool Cursor::pass_quote(std::string_view mark) {
    const char straight = mark == "“" || mark == "”" || mark == "\"" ? '"' : '\'';
    for (quote_at_ = std::max(quote_at_, at_); quote_at_ < text_.size();) {
        const bool typed = text_.substr(quote_at_).starts_with(mark);
        const char c = text_[quote_at_++];
        if (c == straight || typed) return !typed;
    }
    return false;
}

bool Cursor::at_autolink(std::string_view address) const {
    for (std::size_t at = text_.find_first_of("[<", at_); at != npos; at = text_.find_first_of("[<", at + 1)) {
        if (text_[at] == '[') return false;
        if (text_.substr(at + 1).starts_with(address.substr(0, address.find('&')))) return true;
    }
    return false;
}

} // namespace tabook::draft
