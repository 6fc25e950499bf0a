// The cryptography of a sealed site. templates/site/script/seal.js is its twin.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace tabook {

/// What an answer gives in a sealed site: the hash that names its file, and the key that opens it.
struct DoorKeys {
    std::string answer{};
    std::string salt{};
    std::string hash{};
    std::string key{};
};

/// Fills in each hash and key by PBKDF2-HMAC-SHA256, on all cores. `progress` is called on this thread only.
void derive_keys(std::vector<DoorKeys>& doors, int rounds, const std::function<void(double done)>& progress);

/// AES-256-GCM: the nonce, the text and the tag. The nonce is a keyed hash of the text, so a build repeats
/// and yet no two texts share one.
std::string seal(std::string_view key, std::string_view text);

/// A key as it stands in an address.
std::string key_text(std::string_view key);

} // namespace tabook
