name: ocx certify
description: Certify an LLM gateway, library or provider adapter against a provider that misbehaves.
inputs:
  arguments:
    description: The arguments of `ocx certify`. They are split like a command line, and nothing in them is expanded.
    required: true
  artifact:
    description: The name of the artifact that holds the reports and reproductions.
    default: ocx-reports
outputs:
  reports:
    description: The folder that holds report.json, report.md, report.html and findings/.
    value: ${{ steps.certify.outputs.reports }}
runs:
  using: composite
  steps:
    # It goes beside the job's own packages, where `--adapter` and `--library` look for them.
    - name: Install ocx
      shell: bash
      run: python -m pip install --quiet "$GITHUB_ACTION_PATH"
    - name: Certify
      id: certify
      shell: bash
      env:
        OCX_ARGUMENTS: ${{ inputs.arguments }}
      run: |
        reports=$(mktemp -d "$RUNNER_TEMP/ocx-XXXXXX")
        echo "reports=$reports" >> "$GITHUB_OUTPUT"
        certify='import os, shlex, sys
        given = shlex.split(os.environ["OCX_ARGUMENTS"])
        os.execv(sys.executable, [sys.executable, "-m", "ocx", "certify", *sys.argv[1:], *given])'
        status=0
        python -c "$certify" --repro "$reports/findings" --report="$reports"/report.{json,md,html} || status=$?
        if [ -f "$reports/report.md" ]; then
          # GitHub drops a summary of more than 1 MiB.
          head -c 1000000 "$reports/report.md" >> "$GITHUB_STEP_SUMMARY"
        fi
        exit "$status"
    - name: Keep the reports
      if: ${{ !cancelled() && steps.certify.outputs.reports }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact }}
        path: ${{ steps.certify.outputs.reports }}
        if-no-files-found: ignore
