#!/bin/sh
# Installs mbr: picks the binary for this machine, verifies it, and puts it on the PATH.
#   MBR_INSTALL_DIR   where it goes; the default is ~/.local/bin
#   MBR_RELEASE_URL   where it comes from, such as a mirror
set -eu

fail() { echo "error: $*" >&2 && exit 1; }

binary_name() {
  case $(uname -m) in
    x86_64 | amd64) processor=x64 ;;
    aarch64 | arm64) processor=arm64 ;;
    *) return 1 ;;
  esac
  case $(uname -s) in
    Linux) echo "mbr-linux-$processor" ;;
    Darwin) echo "mbr-macos-$processor" ;;
    MINGW* | MSYS* | CYGWIN*) echo "mbr-windows-$processor.exe" ;;
    *) return 1 ;;
  esac
}

download() {
  if command -v curl >/dev/null; then curl -fsSL -o "$2" "$1"; else wget -q -O "$2" "$1"; fi ||
    fail "cannot download $1"
}

digest() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -c1-64
}

add_to_path() {
  case :$PATH: in *:"$1":* | *:"$1"/:*) return ;; esac
  quoted="'$(printf %s "$1" | sed "s/'/'\\\\''/g")'"
  line="export PATH=$quoted:\"\$PATH\""
  case ${SHELL-} in
    */zsh) profile=${ZDOTDIR:-$HOME}/.zshrc ;;
    */fish) profile=$HOME/.config/fish/conf.d/mbr.fish line="fish_add_path $quoted" ;;
    */bash) [ "$(uname -s)" = Darwin ] && profile=$(login_file) || profile=$HOME/.bashrc ;;
    *) profile=$HOME/.profile ;;
  esac
  mkdir -p "$(dirname "$profile")"
  grep -qsxF "$line" "$profile" || printf '\n%s\n' "$line" >>"$profile"
  printf '%s\n' "$profile puts it on the PATH of new shells. For this one, run: $line"
}

# A new .bash_profile would hide the user's .profile.
login_file() {
  if [ -e "$HOME/.bash_profile" ]; then echo "$HOME/.bash_profile"; else echo "$HOME/.profile"; fi
}

# All is in functions, so that a script that is cut off on its way into sh does nothing.
main() {
  release=${MBR_RELEASE_URL:-@RELEASE_URL@}
  name=$(binary_name) || fail "there is no binary for $(uname -sm); run mbr with Deno instead"
  case $name in *.exe) program=mbr.exe ;; *) program=mbr ;; esac
  folder=${MBR_INSTALL_DIR:-$HOME/.local/bin}
  mkdir -p "$folder"
  folder=$(CDPATH='' cd -- "$folder" && pwd)
  work=$(mktemp -d "$folder/.mbr-XXXXXX")
  trap 'rm -rf "$work"' EXIT
  trap 'exit 130' INT TERM HUP

  download "$release/$name" "$work/$program"
  download "$release/$name.sha256" "$work/sha256"
  [ "$(digest <"$work/$program")" = "$(cut -c1-64 "$work/sha256")" ] ||
    fail "$name does not have its checksum, so nothing was installed"
  chmod 755 "$work/$program"
  version=$("$work/$program" --version) || fail "$name does not run here, so nothing was installed"
  mv -f "$work/$program" "$folder/$program"
  printf '%s\n' "installed $version as $folder/$program"
  add_to_path "$folder"
}

main
