#!/usr/bin/env bash
# Builds each function with its dependencies as packages/NAME.zip, where the Terraform looks for it. Run it once the code is
# ported, and again after each change. It is a dry run without --execute. PREFIX_SOURCE names another folder or zip.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/lib.sh"
# Lambda reads the files as another user.
umask 022
PACKAGES="$HERE/../packages"

# The project is the nearest folder above this one that has the code, unless PROJECT_DIR says.
project_with() {
  local project="${PROJECT_DIR:-$HERE}"
  until [ -n "${PROJECT_DIR:-}" ] || { [ -d "$project/$1" ] && [ -n "$(manifest_in "$project/$1")" ]; }; do
    [ "$project" != / ] || die "No folder above $HERE has $1. Set PROJECT_DIR."
    project="$(dirname "$project")"
  done
  printf '%s' "$project"
}

manifest_in() { find "$1" -maxdepth 1 \( -name main.py -o -name package.json -o -name 'index.*js' \); }

# The zip of the project's own build has what the folder may lack, such as shared code. An older one is not used.
source_of() {
  local project newer
  project="$(project_with "$1")" || return
  if [ -n "$2" ] && [ -f "$project/$2" ]; then
    newer="$(find "$project/$1" -type f -newer "$project/$2" -not -name '*.pyc')"
    if [ -z "$newer" ]; then printf '%s' "$project/$2" && return; fi
  fi
  printf '%s' "$project/$1"
}

install_python() {
  local processor="${2/arm64/aarch64}" requirements=requirements.txt
  if [ ! -f "$requirements" ] && [ -d "$3" ]; then requirements="$3/../requirements.txt"; fi
  if [ -f "$requirements" ]; then
    python3 -m pip install --quiet --no-compile --target . --requirement "$requirements" --python-version "${1#python}" \
      --only-binary :all: --platform "manylinux2014_$processor" --platform "manylinux_2_28_$processor"
  fi
  python3 - <<'PYTHON'
import ast, glob, sys
names = set()
for node in ast.parse(open("main.py", "rb").read()).body:
    if isinstance(node, ast.Import): names |= {each.name for each in node.names}
    if isinstance(node, ast.ImportFrom) and node.level == 0: names.add(node.module)
given = {*sys.stdlib_module_names, "boto3", "botocore"}
missing = [top for top in sorted({name.split(".")[0] for name in names} - given) if not glob.glob(top) + glob.glob(top + ".*")]
if missing: sys.exit(f"Error: main.py imports {', '.join(missing)}, which the package lacks. Add it to requirements.txt, or run the project's own build first.")
PYTHON
}

install_node() {
  [ -f package.json ] || return 0
  local build
  build="$(jq -r '.scripts // {} | if has("gcp-build") then "gcp-build" elif has("build") then "build" else "" end' package.json)"
  if [ -n "$build" ]; then npm install --silent --include=dev && npm run --silent "$build" && rm -rf node_modules || return; fi
  npm install --silent --omit=dev --os=linux --cpu="${1/x86_64/x64}" --libc=glibc
}

package() {
  local given="$2_SOURCE" zip="$3.zip" runtime="$4" processor="$5" from
  from="${!given:-}"
  if [ -z "$from" ]; then
    [ -n "$6" ] || die "Set $given to the folder or zip of its code."
    from="$(source_of "$6" "$7")"
  fi
  [ -e "$from" ] || die "$from is not there."
  from="$(cd "$(dirname "$from")" && pwd)/$(basename "$from")"
  if dry_run; then say "$1: would package $from for $runtime on $processor." && return; fi
  mkdir -p "$WORK/$1" "$PACKAGES"
  printf '*\n' >"$PACKAGES/.gitignore"
  cd "$WORK/$1"
  if [ -f "$from" ]; then unzip -q "$from"; else
    # What is hidden, such as .env, and Terraform's files may hold secrets.
    (cd "$from" && zip -qr "$WORK/$1.source.zip" . -x '.*' '*/.*' 'node_modules/*' 'venv/*' '*.pyc' '*.tf' '*.tfvars*' '*.tfstate*' '*.zip')
    unzip -q "$WORK/$1.source.zip"
  fi
  if [[ "$runtime" = python* ]]; then install_python "$runtime" "$processor" "$from"; else install_node "$processor"; fi
  chmod -R a+rX .
  zip -qr "$WORK/$zip" .
  mv "$WORK/$zip" "$PACKAGES/$zip.part" && mv "$PACKAGES/$zip.part" "$PACKAGES/$zip"
  say "$1: packages/$zip, from $from."
}

each functions package
finish_move
