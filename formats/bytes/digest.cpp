#include "formats/bytes/digest.hpp"

#include "filter/base/text.hpp"

#include <nettle/base64.h>
#include <nettle/hmac.h>
#include <nettle/sha2.h>

#include <algorithm>
#include <random>

namespace tabook {
namespace {

constexpr std::string_view digits = "0123456789abcdefghijklmnopqrstuvwxyz";

} // namespace

std::string sha256(std::string_view bytes) {
    std::string digest(SHA256_DIGEST_SIZE, '\0');
    sha256_ctx context{};
    sha256_init(&context);
    sha256_update(&context, bytes.size(), bytes_in(bytes));
    sha256_digest(&context, digest.size(), bytes_out(digest));
    return digest;
}

std::string hmac_sha256(std::string_view key, std::string_view bytes) {
    std::string digest(SHA256_DIGEST_SIZE, '\0');
    hmac_sha256_ctx context{};
    hmac_sha256_set_key(&context, key.size(), bytes_in(key));
    hmac_sha256_update(&context, bytes.size(), bytes_in(bytes));
    hmac_sha256_digest(&context, digest.size(), bytes_out(digest));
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
    std::string text(BASE64_ENCODE_RAW_LENGTH(bytes.size()), '\0');
    base64_encode_raw(text.data(), bytes.size(), bytes_in(bytes));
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
    std::random_device system("/dev/urandom");
    for (char& byte : bytes) byte = static_cast<char>(system());
    return bytes;
}

std::string fresh_secret() { return base36(random_bytes(16)); }

} // namespace tabook
