#!/bin/bash
# One analysis on one GPU, where "gpu" is a plain consumable. The job is told no device, so Harrier takes an idle one.
#   qsub consumable.sh A.xml [options]
#$ -S /bin/bash
#$ -cwd
#$ -l gpu=1,h_rt=48:00:00,s_rt=47:57:00
#$ -r y

# A job does not inherit the PATH that it was submitted with.
PATH=$SGE_O_PATH

# At s_rt, Grid Engine signals Harrier, which checkpoints and exits with 99. That code makes the job run again.
exec harrier run "$@" --device gpu --resume
