# shellcheck shell=bash
# What the three scheduler tests share. scripts/test-schedulers runs each as the first process of its own namespaces, so
# every daemon ends with it.
set -euo pipefail
if (($$ != 1)); then
  echo "Run this through scripts/test-schedulers" >&2
  exit 2
fi

source_dir=$PWD
scratch=$(mktemp -d)
chmod 755 "$scratch"
finish() {
  local status=$?
  ((status == 0)) || tail -n 15 "$scratch"/*.log "$scratch"/jobs/*/*.out || true
  kill -KILL -1 2>/dev/null || true # Every other process of this namespace.
  rm -rf "$scratch" 2>/dev/null || true
  exit "$status"
}
trap finish EXIT

hostname localhost
ip link set lo up
ip address add 127.0.0.2/8 dev lo # Without a second address, Slurm cannot resolve the first.

# Gives this namespace a copy of a system folder, so that the machine's own stays as it is.
private_copy() {
  mkdir -p "$scratch/copies$1"
  cp -a "$1/." "$scratch/copies$1"
  chown --reference="$1" "$scratch/copies$1"
  mount --bind "$scratch/copies$1" "$1"
}

# Installs Harrier with stand-ins for the drivers and the GPU modules. The argument describes the NVIDIA cards.
# A first attempt is endless, and a restart needs only 2,000 states more, so the machine's speed does not matter.
install_harrier() {
  local built=$source_dir/build/lib/harrier
  mkdir -p "$scratch"/{bin,path,lib/harrier,driver,root}
  cp build/bin/harrier "$scratch/bin"
  cp "$built"/libharrier_{mpi,host32}.so "$scratch/lib/harrier"
  for name in cuda hip; do cp "$built/libharrier_stand_in_module.so" "$scratch/lib/harrier/libharrier_$name.so"; done
  for name in cuda nvidia-ml; do cp "$built/libharrier_stand_in_driver.so" "$scratch/driver/lib$name.so.1"; done
  cat >"$scratch/path/harrier" <<EOF
#!/bin/bash
export LD_LIBRARY_PATH=$scratch/driver HARRIER_SYSTEM_ROOT=$scratch/root STAND_IN_CARDS="$1"
export STAND_IN_HOST_MODULE=$scratch/lib/harrier/libharrier_host32.so STAND_IN_JOURNAL=gpus
[[ \$1 == run ]] || exec $scratch/bin/harrier "\$@"
state=\$(find . -name '*.checkpoint' -exec sed -n 's/^ "state": \([0-9]*\),/\1/p' {} + | sort -n | tail -n 1)
exec nice $scratch/bin/harrier "\$@" --log-every 500 --checkpoint-every 1h \
  --chain-length \$((state > 0 ? state / 500 * 500 + 2000 : 1000000000))
EOF
  chmod +x "$scratch/path/harrier"
  export PATH=$scratch/path:$PATH
}

# Enters a new folder with two analyses.
new_job() {
  mkdir -p "$scratch/jobs/$1"
  cd "$scratch/jobs/$1"
  cp "$source_dir/examples/dengue.xml" a.xml
  cp "$source_dir/examples/dengue-skygrid.xml" b.xml
}

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

await() {
  for _ in $(seq 900); do
    "$@" >/dev/null 2>&1 && return
    sleep 1
  done
  fail "waiting for: $*"
}

has_finished() {
  local reports
  mapfile -t reports < <(find "$scratch/jobs/$1" -name '*.run.json')
  ((${#reports[@]} > 0)) && ! grep -E '"stop_reason": "(running|signal)"' "${reports[@]}"
}

# Takes a job's name, and how many chains it runs on how many different GPUs.
expect_resumed() {
  await has_finished "$1"
  cd "$scratch/jobs/$1"
  grep -q 'Resumed at state [1-9]' ./*.out || fail "$1 was not resumed"
  ! grep -r --include='*.run.json' '"failed"' . || fail "$1 failed"
  local logs=0
  while read -r log; do
    awk '/^[0-9]/ && $1 != 500 * rows++ { exit 1 }' "$log" || fail "$1: $log has a gap or a repeat"
    [[ $(tail -n 1 "${log%.log}.trees") == "End;" ]] || fail "$1: the trees of $log are not complete"
    logs=$((logs + 1))
  done < <(find . -name '*.log')
  ((logs == $2)) || fail "$1 has $logs logs"
  touch gpus
  (($(head -n "$2" gpus | sort -u | wc -l) == $3)) || fail "$1 used these GPUs: $(cat gpus)"
  echo "ok   $1"
}
