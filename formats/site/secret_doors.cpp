#include "formats/site/secret_doors.hpp"

#include "filter/model/answer.hpp"
#include "formats/compose/worder.hpp"
#include "formats/site/seal.hpp"

namespace tabook {

std::vector<SecretDoor> secret_doors(const Job& job, const FileNames& names) {
    const Settings& settings = job.book.settings;
    std::vector<SecretDoor> doors;
    std::vector<DoorKeys> keys;
    for (const Section& section : job.book.sections) {
        std::set<std::size_t> targets;
        for (const Choice& choice : section.choices)
            if (choice.way == Choice::Way::secret && !targets.contains(choice.target)) {
                targets.insert(choice.target);
                doors.push_back({choice.target});
                keys.push_back(
                    {normalise_answer(label_of(job, choice.target), false), names.number_salt(section.first_name())});
            }
    }
    if (settings.seal && !keys.empty()) derive_keys(keys, settings.seal_rounds, job.progress);
    for (std::size_t i = 0; i < doors.size(); ++i) {
        doors[i].file = names.page(settings.seal ? keys[i].hash : sha256(keys[i].salt + keys[i].answer));
        doors[i].key = keys[i].key;
    }
    return doors;
}

} // namespace tabook
