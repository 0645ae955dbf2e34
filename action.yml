name: terhia-lint
description: Check a Markdown rulebook's references and numbers, and upload its rules pack.

inputs:
  paths:
    description: Files or folders to read, one a line. By default, the configured books.
    default: ""
  config:
    description: The configuration file. By default, terhia-lint.toml.
    default: ""
  fail-on:
    description: error, warning or never. By default, what the configuration says.
    default: ""
  out:
    description: The folder to write rules-pack.json into.
    default: build
  artifact-name:
    description: The name of the uploaded pack. Leave it empty to upload nothing.
    default: rules-pack
  python-version:
    description: The Python to run on, 3.11 or later.
    default: "3.12"

# Inputs reach the scripts as variables, so the shell never runs what they hold.
runs:
  using: composite
  steps:
    - uses: actions/setup-python@v5
      with:
        python-version: ${{ inputs.python-version }}

    - name: Install terhia-lint
      shell: bash
      run: python -m pip install --quiet "$GITHUB_ACTION_PATH"

    - name: Check the books
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        CONFIG: ${{ inputs.config }}
        FAIL_ON: ${{ inputs.fail-on }}
        PYTHONUTF8: "1"
      run: |
        set -- ${CONFIG:+"--config=$CONFIG"} ${FAIL_ON:+"--fail-on=$FAIL_ON"} --
        while read -r path; do
          if [ -n "$path" ]; then set -- "$@" "$path"; fi
        done <<< "$PATHS"
        terhia-lint check --format github --job-summary "$GITHUB_STEP_SUMMARY" "$@"

    - name: Compile the rules pack
      if: ${{ !cancelled() }}
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        CONFIG: ${{ inputs.config }}
        OUT: ${{ inputs.out }}
        PYTHONUTF8: "1"
      run: |
        set -- ${CONFIG:+"--config=$CONFIG"} --
        while read -r path; do
          if [ -n "$path" ]; then set -- "$@" "$path"; fi
        done <<< "$PATHS"
        terhia-lint compile --out "$OUT" "$@"

    - name: Upload the rules pack
      if: ${{ !cancelled() && inputs.artifact-name != '' }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact-name }}
        path: ${{ inputs.out }}/rules-pack.json
