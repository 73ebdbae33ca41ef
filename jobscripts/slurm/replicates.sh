#!/bin/bash
# A job array of replicates, each with its own GPU, seed and folder.
#   sbatch replicates.sh A.xml [options]
#SBATCH --array=1-4
#SBATCH --gres=gpu:1
#SBATCH --mem=8G
#SBATCH --time=48:00:00
#SBATCH --signal=USR1@180
#SBATCH --requeue
#SBATCH --open-mode=append

srun harrier run "$@" --device gpu --seed "$SLURM_ARRAY_TASK_ID" --out-dir "replicate$SLURM_ARRAY_TASK_ID" --resume
status=$?
task=${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID

# Three minutes before the limit, Slurm signals Harrier, which checkpoints and exits with 99. Queue the job again,
# unless it has been cancelled.
if ((status == 99)) && [[ $(squeue -h -j "$task" -o %T) == RUNNING ]]; then
  scontrol requeue "$task"
fi
exit "$status"
