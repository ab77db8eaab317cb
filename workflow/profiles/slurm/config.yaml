# For Snakemake 7. Later versions read config.v8+.yaml.
# sbatch takes the account and the partition from SBATCH_ACCOUNT and SBATCH_PARTITION.
cluster: >-
  mkdir -p .snakemake/slurm &&
  sbatch --parsable --job-name=refminer-{rule} --cpus-per-task={threads} --mem={resources.mem_mb}
  --time={resources.runtime} --output=.snakemake/slurm/%j.out
cluster-status: job-status
cluster-cancel: scancel
jobs: 100
local-cores: 4
# A job that ran out of memory or time is tried once more, with twice as much.
restart-times: 1
default-resources:
  - mem_mb=2000*attempt
  - runtime=60*attempt
latency-wait: 60
keep-going: true
rerun-incomplete: true
scheduler: greedy
