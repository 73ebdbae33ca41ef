#!/bin/bash
# For an administrator: makes Grid Engine report each host's free GPUs and MIG slices, as `qhost -F gpu_free` shows.
#   install-sensor.sh /shared/bin/harrier-gpu-sensor HOST...
# The first argument is the script to write, which every host must be able to run. This replaces a host's own
# load_sensor setting.
set -euo pipefail
sensor=$1
shift

# load_sensor takes a path, and no arguments.
printf '#!/bin/bash\nexec %q gpu-sensor\n' "$(command -v harrier)" >"$sensor"
chmod +x "$sensor"

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
qconf -sc >"$scratch/complexes"
# A slice's profile has a count too, such as mig_1g_5gb_free. Add those that jobs should be able to ask for.
for name in gpu_free mig_free; do
  grep -q "^$name " "$scratch/complexes" || echo "$name $name INT <= YES NO 0 0" >>"$scratch/complexes"
done
qconf -Mc "$scratch/complexes"

for host in "$@"; do
  change=-Mconf
  qconf -sconf "$host" >"$scratch/old" 2>/dev/null || change=-Aconf
  {
    sed '/^#/d; /^load_sensor/d' "$scratch/old"
    echo "load_sensor $sensor"
  } >"$scratch/$host"
  qconf "$change" "$scratch/$host"
done
