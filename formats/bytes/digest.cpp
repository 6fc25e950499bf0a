#include "formats/bytes/digest.hpp"

#include "filter/base/text.hpp"

#include <openssl/evp.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include <algorithm>
#include <stdexcept>

namespace tabook {
namespace {

constexpr std::string_view digits = "0123456789abcdefghijklmnopqrstuvwxyz";

/// By OpenSSL's older functions, as starting the providers of its newer ones delays every build that hashes.
std::string sha256_of(std::string_view first, std::string_view second) {
    std::string digest(SHA256_DIGEST_LENGTH, '\0');
    SHA256_CTX context;
    require_openssl(SHA256_Init(&context) == 1 && SHA256_Update(&context, first.data(), first.size()) == 1 &&
                    SHA256_Update(&context, second.data(), second.size()) == 1 &&
                    SHA256_Final(bytes_out(digest), &context) == 1);
    return digest;
}

} // namespace

void require_openssl(bool succeeded) {
    if (!succeeded) throw std::runtime_error("OpenSSL failed");
}

std::string sha256(std::string_view bytes) { return sha256_of(bytes, {}); }

// As RFC 2104 has it. OpenSSL's own would start the providers.
std::string hmac_sha256(std::string_view key, std::string_view bytes) {
    const auto padded_key = [&](char pad) {
        std::string block = key.size() > SHA256_CBLOCK ? sha256(key) : std::string(key);
        block.resize(SHA256_CBLOCK);
        for (char& byte : block) byte = static_cast<char>(byte ^ pad);
        return block;
    };
    return sha256_of(padded_key(0x5C), sha256_of(padded_key(0x36), bytes));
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
    std::string text((bytes.size() + 2) / 3 * 4 + 1, '\0');
    text.resize(
        static_cast<std::size_t>(EVP_EncodeBlock(bytes_out(text), bytes_in(bytes), static_cast<int>(bytes.size()))));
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
