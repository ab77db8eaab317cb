# Snakemake 8 and later read this file in place of config.yaml. It needs snakemake-executor-plugin-cluster-generic.
# sbatch takes the account and the partition from SBATCH_ACCOUNT and SBATCH_PARTITION.
executor: cluster-generic
cluster-generic-submit-cmd: >-
  mkdir -p .snakemake/slurm &&
  sbatch --parsable --job-name=refminer-{rule} --cpus-per-task={threads} --mem={resources.mem_mb}
  --time={resources.runtime} --output=.snakemake/slurm/%j.out
cluster-generic-status-cmd: job-status
cluster-generic-cancel-cmd: scancel
jobs: 100
local-cores: 4
# A job that ran out of memory or time is tried once more, with twice as much.
retries: 1
default-resources:
  - mem_mb=2000*attempt
  - runtime=60*attempt
latency-wait: 60
keep-going: true
rerun-incomplete: true
scheduler: greedy
