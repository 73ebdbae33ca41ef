#!/bin/bash
# One analysis on one GPU, where "gpu" is a resource map (RSMAP). Harrier reads the grant from SGE_HGR_gpu.
#   qsub rsmap.sh A.xml [options]
#$ -S /bin/bash
#$ -cwd
#$ -l gpu=1,h_rt=48:00:00,s_rt=47:57:00
#$ -r y

# A job does not inherit the PATH that it was submitted with.
PATH=$SGE_O_PATH

# At s_rt, Grid Engine signals Harrier, which checkpoints and exits with 99. That code makes the job run again.
# If the site's ids are names, and it has no /etc/harrier/gpu-names, say which card each one is:
#   export HARRIER_GPU_NAMES="GPU1=0 GPU2=1"
exec harrier run "$@" --device gpu --resume
