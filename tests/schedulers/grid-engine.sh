#!/usr/bin/env bash
# shellcheck source=tests/schedulers/common.sh
source "$(dirname "$0")/common.sh"

install_harrier "a100+busy a100 a100 a100"
scripts=$source_dir/jobscripts/grid-engine

private_copy /var/lib/gridengine
private_copy /var/spool/gridengine
mount -t tmpfs none /run
export SGE_ROOT=/var/lib/gridengine SGE_CELL=default
echo localhost >$SGE_ROOT/default/common/act_qmaster
/usr/lib/gridengine/sge_qmaster
await qconf -sconf

# Applies a sed script to a listing of qconf, and hands that back under a name.
change() {
  qconf "$1" | sed -E "$4" >"$scratch/$3"
  qconf "$2" "$scratch/$3" 2>>"$scratch/qconf.log"
}
change -sconf -Mconf global 's|^(mailer).*|\1 /bin/true|; s/^(administrator_mail).*/\1 none/; s/^(min_[ug]id).*/\1 0/
                             s/^(load_report_time).*/\1 00:00:05/'
change -ssconf -Msconf scheduler 's/^(schedule_interval).*/\1 0:0:2/'
change -sc -Mc complexes '1a gpu gpu INT <= YES JOB 0 0'
change -sq -Aq queue 's/^(qname).*/\1 all.q/; s/^(hostlist).*/\1 localhost/; s/^(pe_list|load_thresholds).*/\1 NONE/
                      s/^(slots).*/\1 4/; s/^(complex_values).*/\1 gpu=3/'
qconf -as localhost >/dev/null
"$scripts/install-sensor.sh" "$scratch/sensor" localhost
/usr/lib/gridengine/sge_execd

submit() {
  new_job "$1"
  qsub -terse -l s_rt=0:0:15,h_rt=0:2:0 -j y -o job.out "${@:2}" >/dev/null
}
# Debian's Grid Engine has no RSMAP, so the grant is passed in as one that has would set it.
submit rsmap -v SGE_HGR_gpu=GPU4,HARRIER_GPU_NAMES=GPU4=3 "$scripts/rsmap.sh" a.xml
submit consumable "$scripts/consumable.sh" a.xml
submit second-consumable "$scripts/consumable.sh" a.xml

expect_resumed rsmap 1 1
! grep -v ^GPU-30 gpus || fail "rsmap left its grant"
expect_resumed consumable 1 1
expect_resumed second-consumable 1 1
[[ $(head -q -n 1 ../*consumable/gpus | cut -c 1-6 | sort | xargs) == "GPU-10 GPU-20" ]] ||
  fail "the two jobs did not take an idle card each"
reports_three() { [[ $(qhost -F gpu_free) == *gpu_free=3* ]]; }
await reports_three
echo "ok   gpu-sensor"
