#include "formats/bytes/digest.hpp"

#include "filter/base/text.hpp"

#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include <algorithm>
#include <stdexcept>

namespace tabook {
namespace {

constexpr std::string_view digits = "0123456789abcdefghijklmnopqrstuvwxyz";

} // namespace

void require_openssl(bool succeeded) {
    if (!succeeded) throw std::runtime_error("OpenSSL failed");
}

std::string sha256(std::string_view bytes) {
    std::string digest(SHA256_DIGEST_LENGTH, '\0');
    require_openssl(SHA256(bytes_in(bytes), bytes.size(), bytes_out(digest)) != nullptr);
    return digest;
}

std::string hmac_sha256(std::string_view key, std::string_view bytes) {
    std::string digest(SHA256_DIGEST_LENGTH, '\0');
    require_openssl(HMAC(EVP_sha256(), key.data(), static_cast<int>(key.size()), bytes_in(bytes), bytes.size(),
                         bytes_out(digest), nullptr) != nullptr);
    return digest;
}

std::string base36(std::string_view bytes) {
    std::string number(bytes);
    std::string text;
    do { // long division
        unsigned rest = 0;
        for (char& byte : number) {
            rest = rest * 256 + static_cast<unsigned char>(byte);
            byte = static_cast<char>(rest / 36);
            rest %= 36;
        }
        text += digits[rest];
    } while (number.find_first_not_of('\0') != npos);
    std::ranges::reverse(text);
    return text;
}

std::string base64(std::string_view bytes) {
    std::string text((bytes.size() + 2) / 3 * 4, '\0');
    EVP_EncodeBlock(bytes_out(text), bytes_in(bytes), static_cast<int>(bytes.size()));
    return text;
}

std::string hex(std::string_view bytes) {
    std::string text;
    for (const char c : bytes)
        append(text, digits[static_cast<unsigned char>(c) / 16], digits[static_cast<unsigned char>(c) % 16]);
    return text;
}

std::string uuid(std::string bytes) {
    bytes[6] = static_cast<char>((static_cast<unsigned char>(bytes[6]) & 0x0FU) | 0x80U);
    bytes[8] = static_cast<char>((static_cast<unsigned char>(bytes[8]) & 0x3FU) | 0x80U);
    const std::string text = hex(bytes);
    return cat(text.substr(0, 8), '-', text.substr(8, 4), '-', text.substr(12, 4), '-', text.substr(16, 4), '-',
               text.substr(20, 12));
}

std::string random_bytes(std::size_t count) {
    std::string bytes(count, '\0');
    require_openssl(RAND_bytes(bytes_out(bytes), static_cast<int>(count)) == 1);
    return bytes;
}

std::string fresh_secret() { return base36(random_bytes(16)); }

} // namespace tabook
