#include "formats/site/seal.hpp"

#include "filter/base/handle.hpp"
#include "filter/base/text.hpp"
#include "formats/bytes/digest.hpp"

#include <openssl/evp.h>

#include <atomic>
#include <future>
#include <thread>

namespace tabook {
namespace {

constexpr int key_size = 32;
constexpr int nonce_size = 12;
constexpr int tag_size = 16;

void derive(DoorKeys& door, int rounds) {
    std::string secret(key_size, '\0');
    require_openssl(PKCS5_PBKDF2_HMAC(door.answer.data(), static_cast<int>(door.answer.size()), bytes_in(door.salt),
                                      static_cast<int>(door.salt.size()), rounds, EVP_sha256(), key_size,
                                      bytes_out(secret)) == 1);
    door.hash = sha256("name" + secret);
    door.key = sha256("key" + secret);
}

} // namespace

void derive_keys(std::vector<DoorKeys>& doors, int rounds, const std::function<void(double)>& progress) {
    std::atomic<std::size_t> next = 0;
    const auto work = [&](bool reports) {
        for (std::size_t i = next++; i < doors.size(); i = next++) {
            if (reports) progress(static_cast<double>(i) / static_cast<double>(doors.size()));
            derive(doors[i], rounds);
        }
    };
    std::vector<std::future<void>> helpers;
    for (unsigned core = 1; core < std::thread::hardware_concurrency(); ++core)
        helpers.push_back(std::async(std::launch::async, work, false));
    work(true);
    for (auto& helper : helpers) helper.get();
    progress(1);
}

std::string seal(std::string_view key, std::string_view text) {
    std::string out = hmac_sha256(sha256(cat("nonce", key)), text).substr(0, nonce_size);
    out.resize(nonce_size + text.size() + tag_size);
    unsigned char* body = bytes_out(out) + nonce_size;
    const Handle<EVP_CIPHER_CTX, EVP_CIPHER_CTX_free> cipher(EVP_CIPHER_CTX_new());
    int written = 0;
    require_openssl(EVP_EncryptInit_ex(cipher.get(), EVP_aes_256_gcm(), nullptr, bytes_in(key), bytes_in(out)) == 1 &&
                    EVP_EncryptUpdate(cipher.get(), body, &written, bytes_in(text), static_cast<int>(text.size())) ==
                        1 &&
                    EVP_EncryptFinal_ex(cipher.get(), body + written, &written) == 1 &&
                    EVP_CIPHER_CTX_ctrl(cipher.get(), EVP_CTRL_GCM_GET_TAG, tag_size, body + text.size()) == 1);
    return out;
}

std::string key_text(std::string_view key) {
    return replace_all(replace_all(replace_all(base64(key), "+", "-"), "/", "_"), "=", "");
}

} // namespace tabook
