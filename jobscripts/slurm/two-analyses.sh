#!/bin/bash
# Two analyses on two GPUs of one node. After a restart, one that has finished does nothing.
#   sbatch two-analyses.sh A.xml B.xml
#SBATCH --nodes=1
#SBATCH --ntasks=2
#SBATCH --gres=gpu:2
#SBATCH --mem-per-cpu=8G
#SBATCH --time=48:00:00
#SBATCH --signal=USR1@180
#SBATCH --requeue
#SBATCH --open-mode=append

runs=()
for analysis in "$1" "$2"; do
  srun --exact --ntasks=1 --gres=gpu:1 harrier run "$analysis" --device gpu --resume &
  runs+=($!)
done
status=0
for run in "${runs[@]}"; do
  wait "$run"
  code=$?
  ((code > status)) && status=$code
done

# Three minutes before the limit, Slurm signals Harrier, which checkpoints and exits with 99. Queue the job again,
# unless it has been cancelled.
if ((status == 99)) && [[ $(squeue -h -j "$SLURM_JOB_ID" -o %T) == RUNNING ]]; then
  scontrol requeue "$SLURM_JOB_ID"
fi
exit "$status"
