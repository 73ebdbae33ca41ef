#!/bin/bash
# Eight replicates on a node of eight AMD GPUs.
#   oarsub -S "./one-node.sh A.xml [options]"
#OAR -l /network_address=1/gpu=8,walltime=48:00:00
#OAR -t idempotent
#OAR --checkpoint 300

# Five minutes before the limit, OAR signals Harrier, which checkpoints and exits with 99. An idempotent job is then
# submitted again.
exec harrier run "$@" --chains 8 --device gpu --resume
