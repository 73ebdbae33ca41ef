#!/bin/bash
# Eight replicates on each of several nodes of eight AMD GPUs. For heated chains, change --chains to -mc3_chains.
#   oarsub -S "./several-nodes.sh A.xml [options]"
#OAR -l /network_address=2/gpu=8,walltime=48:00:00
#OAR -t idempotent
#OAR --checkpoint 300

# Five minutes before the limit, OAR signals Harrier, which checkpoints and exits with 99. An idempotent job is then
# submitted again.
mapfile -t nodes < <(sort -u "$OAR_NODEFILE")
exec mpirun --mca plm_rsh_agent oarsh --hostfile "$OAR_NODEFILE" --map-by ppr:1:node --bind-to none \
  "$(command -v harrier)" run "$@" --chains $((8 * ${#nodes[@]})) --device gpu --resume
