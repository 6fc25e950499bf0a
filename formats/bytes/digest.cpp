#include "formats/bytes/digest.hpp"

#include "filter/base/handle.hpp"
#include "filter/base/text.hpp"

#include <openssl/evp.h>
#include <openssl/rand.h>

#include <algorithm>
#include <array>
#include <stdexcept>

namespace tabook {
namespace {

constexpr std::size_t digest_size = 32;
constexpr std::string_view digits = "0123456789abcdefghijklmnopqrstuvwxyz";

/// Looked up once: OpenSSL would otherwise search its providers for every hash.
const EVP_MD* algorithm() {
    static const Handle<EVP_MD, EVP_MD_free> fetched(EVP_MD_fetch(nullptr, "SHA256", nullptr));
    return fetched.get();
}

EVP_MAC_CTX* hmac() {
    thread_local const auto context = [] {
        const Handle<EVP_MAC, EVP_MAC_free> method(EVP_MAC_fetch(nullptr, "HMAC", nullptr));
        Handle<EVP_MAC_CTX, EVP_MAC_CTX_free> made(EVP_MAC_CTX_new(method.get()));
        std::string name = "SHA256";
        const std::array parameters{OSSL_PARAM_construct_utf8_string("digest", name.data(), 0),
                                    OSSL_PARAM_construct_end()};
        require_openssl(made && EVP_MAC_CTX_set_params(made.get(), parameters.data()) == 1);
        return made;
    }();
    return context.get();
}

} // namespace

void require_openssl(bool succeeded) {
    if (!succeeded) throw std::runtime_error("OpenSSL failed");
}

std::string sha256(std::string_view bytes) {
    std::string digest(digest_size, '\0');
    require_openssl(EVP_Digest(bytes.data(), bytes.size(), bytes_out(digest), nullptr, algorithm(), nullptr) == 1);
    return digest;
}

std::string hmac_sha256(std::string_view key, std::string_view bytes) {
    std::string digest(digest_size, '\0');
    std::size_t size = 0;
    require_openssl(EVP_MAC_init(hmac(), bytes_in(key), key.size(), nullptr) == 1 &&
                    EVP_MAC_update(hmac(), bytes_in(bytes), bytes.size()) == 1 &&
                    EVP_MAC_final(hmac(), bytes_out(digest), &size, digest.size()) == 1);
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
