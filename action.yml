name: refminer
description: Summarises the refactorings of a pull request, and the changes that none of them explains.
inputs:
  options:
    description: Options of refminer, one on each line, as in --allow=Add Parameter.
    default: ''
  fail-on-unexplained:
    description: Whether an unexplained change fails the step.
    default: 'false'
  path:
    description: The folder of the checkout.
    default: .
outputs:
  folder:
    description: The folder that holds summary.md, review.html and check.sarif.
    value: ${{ steps.summarise.outputs.folder }}
runs:
  using: composite
  steps:
    - name: Build refminer, unless it is installed
      shell: bash
      run: |
        if ! command -v refminer; then
          "$GITHUB_ACTION_PATH/scripts/require" --install build grammar
          make -C "$GITHUB_ACTION_PATH" --jobs="$(nproc)"
          echo "$GITHUB_ACTION_PATH/build" >> "$GITHUB_PATH"
        fi
    - name: Summarise the pull request
      id: summarise
      shell: bash
      working-directory: ${{ inputs.path }}
      env:
        BASE: ${{ github.event.pull_request.base.sha }}
        TIP: ${{ github.event.pull_request.head.sha }}
        REFMINER_OPTIONS: ${{ inputs.options }}
        REFMINER_FAIL_ON_UNEXPLAINED: ${{ inputs.fail-on-unexplained }}
      run: |
        folder=$(mktemp -d "$RUNNER_TEMP/refminer.XXXXXX")
        echo "folder=$folder" >> "$GITHUB_OUTPUT"
        status=0
        "$GITHUB_ACTION_PATH/scripts/summarise-request" "$BASE" "$TIP" "$folder" || status=$?
        if [ -f "$folder/summary.md" ]; then cat "$folder/summary.md" >> "$GITHUB_STEP_SUMMARY"; fi
        exit "$status"
