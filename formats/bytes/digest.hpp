// Hashes by OpenSSL, and ways to write bytes as text. Bytes are held in strings.
#pragma once

#include <string>
#include <string_view>

namespace tabook {

/// Throws unless a call to OpenSSL succeeded.
void require_openssl(bool succeeded);

std::string sha256(std::string_view bytes);
std::string hmac_sha256(std::string_view key, std::string_view bytes);

/// The bytes as one big-endian number, in lower case and without padding.
std::string base36(std::string_view bytes);
std::string base64(std::string_view bytes);
std::string hex(std::string_view bytes);

/// A version 8 UUID (one of the maker's own design) from the first 16 bytes.
std::string uuid(std::string bytes);
std::string random_bytes(std::size_t count);
/// A value fit for the setting `secret`.
std::string fresh_secret();

} // namespace tabook
