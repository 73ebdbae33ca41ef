#!/bin/bash
# Compares the CPU with the GPU on one analysis: their results, speed and memory. It takes under a minute for most.
#   sbatch compare.sh A.xml [options]
#SBATCH --gres=gpu:1
#SBATCH --cpus-per-task=8
#SBATCH --mem=16G
#SBATCH --time=00:15:00

harrier devices --test && harrier compare "$@" --devices cpu,gpu
