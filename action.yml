name: ocx
description: Certify an LLM gateway, library or provider adapter, or check a provider's wire format for drift.
inputs:
  command:
    description: "`certify`, or `resend` or `diff` for a drift report."
    default: certify
  arguments:
    description: The arguments of that command. They are split like a command line, and nothing in them is expanded.
    required: true
  artifact:
    description: The name of the artifact that holds the reports and reproductions.
    default: ocx-reports
outputs:
  reports:
    description: >-
      The folder that holds report.md. `certify` adds report.json, report.html and findings/, and `resend` adds
      recordings/.
    value: ${{ steps.run.outputs.reports }}
runs:
  using: composite
  steps:
    # It goes beside the job's own packages, where `--adapter` and `--library` look for them.
    - name: Install ocx
      shell: bash
      run: python -m pip install --quiet "$GITHUB_ACTION_PATH"
    - name: Run ocx
      id: run
      shell: bash
      env:
        OCX_COMMAND: ${{ inputs.command }}
        OCX_ARGUMENTS: ${{ inputs.arguments }}
      run: |
        reports=$(mktemp -d "$RUNNER_TEMP/ocx-XXXXXX")
        echo "reports=$reports" >> "$GITHUB_OUTPUT"
        ocx='import os, shlex, sys
        given = shlex.split(os.environ["OCX_ARGUMENTS"])
        os.execv(sys.executable, [sys.executable, "-m", "ocx", *sys.argv[1:], *given])'
        status=0
        drift() {
          python -c "$ocx" "$@" --format markdown | tee "$reports/report.md" || status=$?
          if [ ! -s "$reports/report.md" ]; then
            echo "## Trouble: ocx $1 could not run. The step's log says why." > "$reports/report.md"
          fi
        }
        case "${OCX_COMMAND:-certify}" in
          certify)
            python -c "$ocx" certify --repro "$reports/findings" --report="$reports"/report.{json,md,html} || status=$?
            ;;
          resend) drift resend --out "$reports/recordings" ;;
          diff) drift diff ;;
          *)
            echo "The input 'command' must be certify, resend or diff." >&2
            exit 2
            ;;
        esac
        if [ -f "$reports/report.md" ]; then
          # GitHub drops a summary of more than 1 MiB.
          head -c 1000000 "$reports/report.md" >> "$GITHUB_STEP_SUMMARY"
        fi
        exit "$status"
    - name: Keep the reports
      if: ${{ !cancelled() && steps.run.outputs.reports }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact }}
        path: ${{ steps.run.outputs.reports }}
        if-no-files-found: ignore
