#!/bin/bash
# A replicate for each GPU of several nodes. For heated chains, change --chains to -mc3_chains.
# `srun --mpi=list` shows the MPI types of your site.
#   sbatch several-nodes.sh A.xml [options]
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=2
#SBATCH --gres=gpu:2
#SBATCH --mem-per-cpu=8G
#SBATCH --time=48:00:00
#SBATCH --signal=USR1@180
#SBATCH --requeue
#SBATCH --open-mode=append

srun --mpi=pmix harrier run "$@" --chains "$SLURM_NTASKS" --device gpu --resume
status=$?

# Three minutes before the limit, Slurm signals Harrier, which checkpoints and exits with 99. Queue the job again,
# unless it has been cancelled.
if ((status == 99)) && [[ $(squeue -h -j "$SLURM_JOB_ID" -o %T) == RUNNING ]]; then
  scontrol requeue "$SLURM_JOB_ID"
fi
exit "$status"
