# shellcheck shell=bash
# Shell functions that set a machine up and compile. The caller is in the project's root.

is_installed() {
    local name
    for name in ${1//|/ }; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$name" 2>/dev/null) == installed ]] && return 0
    done
    return 1
}

first_available() {
    local name
    for name in ${1//|/ }; do
        [[ $(LC_ALL=C apt-cache policy "$name") =~ Candidate:\ [0-9] ]] && break
    done
    echo "$name"
}

# install_packages JOB...: installs what packages.txt lists for the jobs and this machine lacks.
install_packages() {
    local job entries entry missing=() names=() as_root=()
    while read -r job entries; do
        [[ " $* " == *" $job "* ]] || continue
        for entry in $entries; do
            [[ $entry == *:* ]] && command -v "${entry#*:}" >/dev/null && continue
            is_installed "${entry%:*}" || missing+=("${entry%:*}")
        done
    done <cmake/packages.txt
    ((${#missing[@]} > 0)) || return 0

    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt, so nothing is installed. You need your system's equivalents of:"
        echo "  ${missing[*]}"
        return 0
    fi
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing what is missing${as_root:+, with sudo}: ${missing[*]}"
    "${as_root[@]}" apt-get update -qq
    for entry in "${missing[@]}"; do names+=("$(first_available "$entry")"); done
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${names[@]}"
}

install_node_modules() {
    cmp -s package-lock.json node_modules/.installed-lock && return 0
    echo "Installing the npm packages of package.json"
    npm ci --no-audit --no-fund --loglevel=error
    cp package-lock.json node_modules/.installed-lock
}

# with_huge_pages COMMAND...: a compiler fills gigabytes, and spends less time on page faults if malloc asks for these.
with_huge_pages() {
    GLIBC_TUNABLES=glibc.malloc.hugetlb=1 "$@"
}

# compile FOLDER [CMAKE OPTION...]
compile() {
    local folder=$1 generator=() cores room
    shift
    [[ -f $folder/CMakeCache.txt ]] || ! command -v ninja >/dev/null || generator=(-G Ninja)
    cmake -S . -B "$folder" "${generator[@]}" --log-level=WARNING -DTABOOK_QUICK=OFF "$@" # or it would outlast CI
    cores=$(getconf _NPROCESSORS_ONLN)
    room=$(($(getconf _PHYS_PAGES) * $(getconf PAGE_SIZE) / 2500000000)) # the largest file needs 2.5 GB
    with_huge_pages cmake --build "$folder" --parallel "$((room < 1 ? 1 : room < cores ? room : cores))"
}

compile_sanitized() {
    compile build/sanitized -DCMAKE_CXX_COMPILER=clang++ -DTABOOK_TESTS=ON -DTABOOK_WERROR=ON -DTABOOK_SANITIZE=ON
}

# run_node_tests FILE...: two at a time, where Node is new enough to be told so.
run_node_tests() {
    local options=()
    node --test-concurrency=2 -e '' 2>/dev/null && options=(--test-concurrency=2 --test-reporter=spec)
    node --test "${options[@]}" "$@"
}
