#include "formats/site/seal.hpp"

#include "filter/base/text.hpp"
#include "formats/bytes/digest.hpp"

#include <nettle/gcm.h>
#include <nettle/pbkdf2.h>

#include <atomic>
#include <future>

namespace tabook {
namespace {

void derive(DoorKeys& door, int rounds) {
    std::string secret(AES256_KEY_SIZE, '\0');
    pbkdf2_hmac_sha256(door.answer.size(), bytes_in(door.answer), static_cast<unsigned>(rounds), door.salt.size(),
                       bytes_in(door.salt), secret.size(), bytes_out(secret));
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
    std::string out = hmac_sha256(sha256(cat("nonce", key)), text).substr(0, GCM_IV_SIZE);
    out.resize(GCM_IV_SIZE + text.size() + GCM_DIGEST_SIZE);
    unsigned char* body = bytes_out(out) + GCM_IV_SIZE;
    gcm_aes256_ctx cipher{};
    gcm_aes256_set_key(&cipher, bytes_in(key));
    gcm_aes256_set_iv(&cipher, GCM_IV_SIZE, bytes_in(out));
    gcm_aes256_encrypt(&cipher, text.size(), body, bytes_in(text));
    gcm_aes256_digest(&cipher, GCM_DIGEST_SIZE, body + text.size());
    return out;
}

std::string key_text(std::string_view key) {
    return replace_all(replace_all(replace_all(base64(key), "+", "-"), "/", "_"), "=", "");
}

} // namespace tabook
