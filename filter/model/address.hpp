// Addresses on the web and elsewhere.
#pragma once

#include <string>
#include <string_view>

namespace tabook {

/// The scheme in lower case, as a browser would read it, or nothing for a relative address.
std::string scheme_of(std::string_view url);
/// Whether something follows the scheme, and on the web a possible host. One that fails makes an EPUB invalid.
bool is_address(std::string_view url, std::string_view scheme);
/// Whether e-readers can be expected to know the scheme.
bool is_common_scheme(std::string_view scheme);
/// An address in ASCII: its host in Punycode, and all else that may not stand in one percent-encoded.
std::string encode_url(std::string_view url);

} // namespace tabook
