#include "filter/model/address.hpp"

#include "filter/base/handle.hpp"
#include "filter/base/text.hpp"

#include <algorithm>
#include <array>
#include <unicode/uidna.h>

namespace tabook {
namespace {

std::string with_ascii_host(std::string_view url) {
    if (!among(scheme_of(url), "http https") || !contains(url, "//")) return std::string(url);
    const std::size_t start = url.find("//") + 2;
    const std::string_view host = url.substr(start, url.find_first_of("/?#:@", start) - start);
    const std::string name = percent_decode(host);
    if (std::ranges::all_of(name, [](char c) { return static_cast<unsigned char>(c) < 0x80; })) return std::string(url);
    UErrorCode status = U_ZERO_ERROR;
    const Handle<UIDNA, uidna_close> idna(uidna_openUTS46(UIDNA_NONTRANSITIONAL_TO_ASCII, &status));
    UIDNAInfo info = UIDNA_INFO_INITIALIZER;
    std::array<char, 256> ascii{};
    const int size = uidna_nameToASCII_UTF8(idna.get(), name.data(), static_cast<int>(name.size()), ascii.data(),
                                            ascii.size(), &info, &status);
    if (status > U_ZERO_ERROR || info.errors != 0) return std::string(url);
    return cat(url.substr(0, start), std::string_view(ascii.data(), static_cast<std::size_t>(size)),
               url.substr(start + host.size()));
}

} // namespace

std::string scheme_of(std::string_view url) {
    std::string scheme = ascii_lower(url.substr(0, url.find_first_of(":/?#") + 1));
    std::erase_if(scheme, is_space);
    if (scheme.size() < 3 || !scheme.ends_with(':')) return url.starts_with("//") ? "https" : "";
    scheme.pop_back();
    const bool sound =
        is_alpha(scheme[0]) && scheme.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789+.-") == npos;
    return sound ? scheme : "";
}

bool is_address(std::string_view url, std::string_view scheme) {
    const std::string_view rest = url.substr(url.find(':') + 1);
    if (!among(scheme, "http https")) return rest.find_first_not_of('/') < rest.find('#');
    if (!rest.starts_with("//")) return false;
    const std::string_view host = rest.substr(2, rest.find_first_of("/?#", 2) - 2);
    return !host.empty() && host[0] != '.' && !contains(host, "..") && host.find_first_of(" \"<>\\^`{|}") == npos;
}

bool is_common_scheme(std::string_view scheme) {
    return among(scheme,
                 "http https mailto tel sms ftp news nntp urn geo irc ircs xmpp magnet doi steam webcal gopher telnet");
}

std::string encode_url(std::string_view address) {
    constexpr std::string_view digits = "0123456789ABCDEF";
    const std::string url = with_ascii_host(address);
    std::string out;
    for (std::size_t at = 0; at < url.size(); ++at) {
        const std::string_view c = std::string_view(url).substr(at, 1);
        const auto byte = static_cast<unsigned char>(c[0]);
        const bool escape = c == "%" && percent_decode(url.substr(at, 3)).size() == 1 && at + 2 < url.size();
        const bool allowed = is_alnum(c[0]) || contains("-._~:/?@!$&'()*+,;=", c) || (c == "#" && url.find('#') == at);
        append(out, escape || allowed ? std::string(c) : cat('%', digits[byte / 16], digits[byte % 16]));
    }
    return out;
}

} // namespace tabook
