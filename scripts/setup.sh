# Sourced by the other scripts, from the repository's root, to install what they need.

# Debian and Ubuntu packages, by what they are for.
BUILD_PACKAGES="gcc libc6-dev"
GPU_PACKAGES="libvulkan1 mesa-vulkan-drivers"
TEXT_PACKAGES="libfontconfig1"
WINDOW_PACKAGES="libx11-6 libx11-xcb1 libxcb1 libxcursor1 libxi6 libxkbcommon0 libxkbcommon-x11-0 libwayland-client0"
TEST_PACKAGES="xvfb xdotool dbus at-spi2-core libegl1 libgl1-mesa-dri fonts-noto-core fonts-noto-color-emoji fonts-droid-fallback"

# Without this variable, as in a container, Mesa prints a harmless "error" each time it starts.
export XDG_RUNTIME_DIR="${XDG_RUNTIME_DIR:-$PWD/target}"

say() {
    echo "$0: $*" >&2
}

# Stops unless cargo is there and is as new as Cargo.toml asks.
require_rust() {
    PATH="$PATH:${CARGO_HOME:-$HOME/.cargo}/bin"
    wanted=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
    if ! command -v cargo >/dev/null; then
        say "Rust is not installed. Get $wanted or later from https://rustup.rs and run this again."
        exit 1
    fi
    found=$(cargo --version | cut -d ' ' -f 2)
    if ! printf '%s\n' "$wanted" "$found" | sort -C -t . -k 1,1n -k 2,2n -s; then
        say "Rust $found is too old: $wanted or later is needed. Run 'rustup update', or see https://rustup.rs."
        exit 1
    fi
}

# Installs those of the named packages that are missing. Without apt it does nothing.
install_missing() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || return 0
    missing=
    for package in "$@"; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0

    say "installing with apt-get:$missing"
    as_root=
    [ "$(id -u)" -eq 0 ] || as_root=sudo
    # One unreachable source fails the update, and the install may work all the same.
    $as_root apt-get update -qq || true
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing ||
        say "going on without them. If that fails, run as root: apt-get install$missing"
}
