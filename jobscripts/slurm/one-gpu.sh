#!/bin/bash
# One analysis on one GPU.
#   sbatch one-gpu.sh A.xml [options]
#SBATCH --gres=gpu:1
#SBATCH --mem=8G
#SBATCH --time=48:00:00
#SBATCH --signal=USR1@180
#SBATCH --requeue
#SBATCH --open-mode=append

srun harrier run "$@" --device gpu --resume
status=$?

# Three minutes before the limit, Slurm signals Harrier, which checkpoints and exits with 99. Queue the job again,
# unless it has been cancelled.
if ((status == 99)) && [[ $(squeue -h -j "$SLURM_JOB_ID" -o %T) == RUNNING ]]; then
  scontrol requeue "$SLURM_JOB_ID"
fi
exit "$status"
