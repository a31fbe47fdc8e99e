name: Reduce a failure with mbr
description: Shrinks the files that a command fails on, and writes a bug report to the job's summary.

inputs:
  command:
    description: The command that fails, as in a `run` step.
    required: true
  paths:
    description: The files and folders to reduce, quoted as in a shell.
    default: .
  time:
    description: The time budget. When it is used up, the best result so far is reported.
    default: 10m
  options:
    description: More options of mbr, quoted as in a shell.
    default: ""
  working-directory:
    description: Where the command runs.
    default: .
  artifact:
    description: The name of the artifact that holds the result.
    default: mbr-result

outputs:
  status:
    description: The `status` of report.json, such as `completed` or `budget-exhausted`.
    value: ${{ steps.reduce.outputs.status }}
  folder:
    description: The result folder on the runner, for later steps of the job.
    value: ${{ steps.reduce.outputs.folder }}

runs:
  using: composite
  steps:
    - id: reduce
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # The inputs are variables, so that none of their text becomes a part of the script.
      env:
        MBR_COMMAND: ${{ inputs.command }}
        MBR_PATHS: ${{ inputs.paths }}
        MBR_TIME: ${{ inputs.time }}
        MBR_OPTIONS: ${{ inputs.options }}
      # This Deno stays off the PATH, where it would hide the job's own.
      run: |
        deno=$(cd "$GITHUB_ACTION_PATH" && npx -y deno@2.9.6 eval 'console.log(Deno.execPath())')
        exec "$deno" run -A --quiet --frozen --config "$GITHUB_ACTION_PATH/deno.json" \
          "$GITHUB_ACTION_PATH/tools/action/main.ts"
    - if: ${{ always() && steps.reduce.outputs.archive }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.artifact }}
        path: ${{ steps.reduce.outputs.archive }}
