name: terhia-lint
description: Check a Markdown rulebook's references and numbers, and upload its rules pack and report.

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
  since:
    description: >-
      The revision or folder to compare with, or none.
      By default, a pull request's base or the commit before a push.
    default: ""
  out:
    description: The folder to write rules-pack.json into.
    default: build
  artifact-name:
    description: The name of the uploaded pack. Leave it empty to upload nothing.
    default: rules-pack
  report:
    description: >-
      When to upload the report too, as ARTIFACT-NAME-report: pull-request, always or never.
      It holds the whole text of the books.
    default: pull-request
  python-version:
    description: The Python to run on, 3.11 or later.
    default: "3.12"

# Inputs reach the scripts as variables, so the shell never runs what they hold.
runs:
  using: composite
  steps:
    - uses: actions/setup-python@v7
      with:
        python-version: ${{ inputs.python-version }}

    - name: Install terhia-lint
      shell: bash
      run: python -m pip install --quiet "$GITHUB_ACTION_PATH"

    - name: Check the books
      id: check
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        CONFIG: ${{ inputs.config }}
        FAIL_ON: ${{ inputs.fail-on }}
        SINCE: ${{ inputs.since }}
        BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        GIT_TERMINAL_PROMPT: "0"
        PYTHONUTF8: "1"
      run: |
        commit() { git rev-parse --verify --quiet --end-of-options "$1^{commit}" 2>/dev/null; }
        fetch() { # DEPTH REVISION. A depth would cut a full clone short.
          local depth=""
          if [ "$(git rev-parse --is-shallow-repository 2>/dev/null)" = true ]; then depth="--depth=$1"; fi
          git fetch --quiet --no-tags ${depth:+"$depth"} --end-of-options origin "$2" 2>/dev/null &&
            commit FETCH_HEAD
        }
        earlier() {
          local base
          if [ "$SINCE" = none ] || [ -d "$SINCE" ]; then echo "$SINCE"; return; fi
          if [ -z "$SINCE$BASE" ]; then echo none; return; fi
          if [ -z "$SINCE" ] && git cat-file commit HEAD 2>/dev/null | grep -qxF "parent $BASE"; then
            commit "$BASE" || fetch 1 "$BASE"
            return
          fi
          fetch 100 "$(commit HEAD)" >/dev/null
          if [ -n "$SINCE" ]; then
            commit "$SINCE" || fetch 1 "${SINCE#origin/}"
          elif base=$(commit "$BASE" || fetch 100 "$BASE"); then
            # Where the two have parted, the other side's edits must not be read backwards.
            git merge-base HEAD "$base" || echo "$base"
          else # a branch's first push, or a forced push whose old commit is gone
            base=$(fetch 100 "refs/heads/$DEFAULT_BRANCH") && git merge-base HEAD "$base"
          fi
        }
        if ! since=$(earlier); then
          echo "::warning title=terhia-lint::No earlier edition could be fetched, so the books were not compared with one."
          since=none
        fi
        echo "since=$since" >> "$GITHUB_OUTPUT"
        set -- "--since=$since" ${CONFIG:+"--config=$CONFIG"} ${FAIL_ON:+"--fail-on=$FAIL_ON"} --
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
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.artifact-name }}
        path: ${{ inputs.out }}/rules-pack.json

    - name: Write the report
      id: report
      if: >-
        ${{ !cancelled() && inputs.artifact-name != '' &&
        (inputs.report == 'always' || (inputs.report == 'pull-request' && github.event.pull_request)) }}
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        CONFIG: ${{ inputs.config }}
        OUT: ${{ inputs.out }}
        SINCE: ${{ steps.check.outputs.since }}
        PYTHONUTF8: "1"
      run: |
        set -- "--since=${SINCE:-none}" ${CONFIG:+"--config=$CONFIG"} --
        while read -r path; do
          if [ -n "$path" ]; then set -- "$@" "$path"; fi
        done <<< "$PATHS"
        terhia-lint report --out "$OUT/report.html" "$@"

    - name: Upload the report
      id: upload
      if: ${{ !cancelled() && steps.report.outcome == 'success' }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.artifact-name }}-report
        path: ${{ inputs.out }}/report.html

    - name: Link to the report
      if: ${{ !cancelled() && steps.upload.outcome == 'success' }}
      shell: bash
      env:
        URL: ${{ steps.upload.outputs.artifact-url }}
      run: |
        echo "[Download the report]($URL): its Changes view shows what each edit touches." >> "$GITHUB_STEP_SUMMARY"
