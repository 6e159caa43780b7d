# What the scripts in this folder share. They run from the project's root, with a scratch folder.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
export OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1
unset PYTHONDONTWRITEBYTECODE  # uv compiles nothing, and every process would do it again
WORK=$(mktemp -d)
declare -A JOBS=()
trap 'wait; rm -rf "$WORK"' EXIT

step() { echo "== $1 (after $SECONDS s)"; }

# start NAME COMMAND...: run a command in the background. finish NAME: wait, and fail if it did.
start() {
    "${@:2}" >"$WORK/$1.log" 2>&1 &
    JOBS[$1]=$!
}

finish() {
    local status=0
    wait "${JOBS[$1]}" || status=$?
    if ((status)); then cat "$WORK/$1.log"; else tail -n 1 "$WORK/$1.log"; fi
    return $status
}
