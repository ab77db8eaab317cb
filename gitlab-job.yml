# Summarises a merge request. docs/pull-requests.md shows how to include this job and set its variables.
refminer:
  image: debian:12
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  needs: []
  variables:
    REFMINER_SOURCE: /tmp/refminer
  before_script:
    - apt-get update && apt-get install -y git
    - git clone --depth 1 --branch "${REFMINER_REF:?}" -- "${REFMINER_URL:?}" "$REFMINER_SOURCE"
    - (cd "$REFMINER_SOURCE" && scripts/require --install build grammar && make --jobs="$(nproc)" && make install)
    - git config --global --add safe.directory "$CI_PROJECT_DIR"
  script:
    # In a merged results pipeline, CI_COMMIT_SHA is a merge that has the target's changes too.
    - tip=${CI_MERGE_REQUEST_SOURCE_BRANCH_SHA:-$CI_COMMIT_SHA}
    - sh "$REFMINER_SOURCE/scripts/summarise-request" "$CI_MERGE_REQUEST_DIFF_BASE_SHA" "$tip" refminer-review
  after_script:
    - if [ -f refminer-review/summary.md ]; then cat refminer-review/summary.md; fi
  artifacts:
    when: always
    expose_as: refminer
    paths: [refminer-review/]
