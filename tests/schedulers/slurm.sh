#!/usr/bin/env bash
# shellcheck source=tests/schedulers/common.sh
source "$(dirname "$0")/common.sh"

install_harrier "a100+1g.5gb$(printf ' a100%.0s' {1..9})"
scripts=$source_dir/jobscripts/slurm

# The jobs find Harrier through the module file.
sed "s|/opt/harrier|$scratch/prefix|" jobscripts/modulefile >"$scratch/module"
mkdir "$scratch"/{prefix,state,spool,dev}
mv "$scratch/path" "$scratch/prefix/bin"
eval "$(modulecmd bash load "$scratch/module")"

for card in {0..9}; do mknod "$scratch/dev/nvidia$card" c 1 3; done
export SLURM_CONF=$scratch/slurm.conf
cat >"$SLURM_CONF" <<EOF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthType=auth/none
CredType=cred/none
AuthInfo=cred_expire=10
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
MailProg=/bin/true
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/controller.pid
SlurmdPidFile=$scratch/node.pid
SlurmctldLogFile=$scratch/controller.log
SlurmdLogFile=$scratch/node.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=2,batch_sched_delay=0
SlurmdParameters=config_overrides
ReturnToService=2
GresTypes=gpu
NodeName=localhost NodeAddr=127.0.0.1 CPUs=32 RealMemory=200000 Gres=gpu:1g.5gb:1,gpu:a100:9
PartitionName=gpu Nodes=localhost Default=YES MaxTime=INFINITE State=UP
EOF
echo CgroupPlugin=cgroup/v1 >"$scratch/cgroup.conf"
cat >"$scratch/gres.conf" <<EOF
AutoDetect=off
Name=gpu Type=1g.5gb File=$scratch/dev/nvidia0
Name=gpu Type=a100 File=$scratch/dev/nvidia[1-9]
EOF
slurmctld -c
slurmd
is_idle() { [[ $(sinfo -h -o %T) == idle ]]; }
await is_idle

# Slurm looks at time limits every 30 seconds, and warns a job at the last look before the warning is due.
submit() {
  new_job "$1"
  sbatch --parsable --time=2 --signal=USR1@70 "${@:2}" >job-id
}
export OMPI_MCA_btl=self,vader
submit mig-slice "$scripts/mig-slice.sh" a.xml
submit one-gpu "$scripts/one-gpu.sh" a.xml
submit cpu "$scripts/cpu.sh" a.xml
submit replicates --array=1-2 "$scripts/replicates.sh" a.xml
submit two-analyses "$scripts/two-analyses.sh" a.xml b.xml
submit several-nodes --nodes=1 "$scripts/several-nodes.sh" a.xml
submit no-gpu --gres=gpu:1g.5gb:0 "$scripts/mig-slice.sh" a.xml
submit cancelled "$scripts/one-gpu.sh" a.xml
await test -e dengue.log
scancel "$(cat job-id)"
submit compare --time=10 "$scripts/compare.sh" a.xml --time 0.5s

expect_resumed mig-slice 1 1
grep -q ^MIG- gpus || fail "mig-slice did not run on a slice"
expect_resumed one-gpu 1 1
expect_resumed cpu 1 0
expect_resumed replicates 2 2
expect_resumed two-analyses 2 2
expect_resumed several-nodes 2 2
is_empty() { [[ -z $(squeue -h) ]]; }
await is_empty
cd "$scratch/jobs"
grep -q 'The last number is the count' no-gpu/*.out || fail "a job without a GPU was not told why"
! grep Resumed cancelled/*.out || fail "a cancelled job came back"
grep -q '^cuda:0 .*relative' compare/*.out || fail compare
echo "ok   no-gpu, cancelled, compare"
