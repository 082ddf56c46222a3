#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail
umask 022

root=$(cd "$(dirname "$0")" && pwd)
root=${root%/source}
[ -d "$root/source" ] || root=/autograder
runtime=$root/runtime # the one folder there that students' code may read
mkdir -p "$runtime"

if python3 -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    python3 -m venv "$runtime/venv"
else
    # Gradescope's default image, Ubuntu 22.04, has Python 3.10.
    if ! python3 -m pip --version >/dev/null 2>&1; then
        apt-get update
        DEBIAN_FRONTEND=noninteractive apt-get install --yes python3-pip
    fi
    python3 -m pip install --quiet --target "$runtime/uv" uv
    # uv takes such a Python from the image if there is one, and otherwise downloads 3.12.
    UV_PYTHON_INSTALL_DIR=$runtime/python \
        "$runtime/uv/bin/uv" venv --seed --python '>=3.11,<3.13' "$runtime/venv"
fi

"$runtime/venv/bin/python" -m pip install --quiet --no-cache-dir -r "$root/source/requirements.txt"
cp -r "$root/source/student" "$runtime/"
"$runtime/venv/bin/python" -m compileall -q "$runtime/student" "$root/source/grader"
chmod -R a+rX,go-w "$runtime"
chmod 700 "$root/source"

# A fault shows now, in the build log, and not when the first student hands in.
PYTHONPATH=$root/source/grader:$runtime/student \
    "$runtime/venv/bin/python" -P -m basketlab_grader.gradescope.entry "$root" --check
