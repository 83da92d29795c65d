#!/bin/sh
# venv.sh DIR REQUIREMENTS: makes DIR a Python environment with them, unless it is one already.
# Run its tools as DIR/bin/python -m TOOL, which still works after the checkout has moved.
set -eu

venv=$1
requirements=$2

# The file, and those that it includes.
wanted() {
  cat "$requirements"
  sed -n 's/^-r //p' "$requirements" | while IFS= read -r other; do
    cat "$(dirname -- "$requirements")/$other"
  done
}

if wanted | cmp -s - "$venv/requirements.txt" && "$venv/bin/python" -c '' 2>/dev/null; then
  exit 0
fi
# shellcheck source=src/tutor/packages.sh
. "$(dirname -- "$0")/packages.sh"
python=$(new_python)
[ -n "$python" ] || { say "This needs Python 3.11 or newer, with venv." && exit 1; }

echo "Setting up Python in $venv" >&2
"$python" -m venv "$venv"
"$venv/bin/python" -m pip install --quiet --disable-pip-version-check --no-compile \
  -r "$requirements"
# Written last, so that an interrupted install is taken up again.
wanted >"$venv/requirements.txt"
