name: phasegate verify
description: Check that all that a committed phasegate run claims is still true of the checked-out files.

inputs:
  project:
    description: The project's folder in the checkout.
    default: ""
  run:
    description: The run's folder in the checkout, if the project has several or keeps it elsewhere.
    default: ""
  require:
    description: Also fail until this phase is completed.
    default: ""
  old:
    description: The original code, as a folder or a git revision, if the run has no commit of it.
    default: ""
  workflow:
    description: A workflow's name, or the path of your own. A path needs trust-commands, since its code is run.
    default: ""
  trust-commands:
    description: "true to run the project's approved commands, such as its tests. They are code from the checkout."
    default: "false"

runs:
  using: composite
  steps:
    # Inputs arrive as variables, so the shell never reads one as code. bin/phasegate builds itself on first use.
    - name: Verify
      shell: bash
      env:
        PHASEGATE_PROJECT: ${{ inputs.project }}
        PHASEGATE_RUN: ${{ inputs.run }}
        PHASEGATE_REQUIRE: ${{ inputs.require }}
        PHASEGATE_OLD: ${{ inputs.old }}
        PHASEGATE_WORKFLOW: ${{ inputs.workflow }}
        PHASEGATE_TRUST: ${{ inputs.trust-commands }}
      run: |
        refuse() {
          echo "::error title=phasegate::$1"
          printf '## phasegate verify did not run\n\n%s\n' "$1" >>"$GITHUB_STEP_SUMMARY"
          exit 2
        }
        node -e 'const [a, b] = process.versions.node.split("."); process.exit(a * 1000 + +b < 20019 ? 1 : 0)' ||
          refuse "phasegate needs Node 20.19 or later on the PATH. Add actions/setup-node before this step."

        flags=(--github)
        case "$PHASEGATE_TRUST" in
          true) flags+=(--trust-commands) ;;
          false)
            case "$PHASEGATE_WORKFLOW" in
              .* | */* | *\\*) refuse "A workflow of your own is code from the checkout. Set trust-commands to true to run it." ;;
            esac
            ;;
          *) refuse "The input trust-commands must be true or false." ;;
        esac
        if [ -n "$PHASEGATE_PROJECT" ]; then flags+=("--project=$PHASEGATE_PROJECT"); fi
        if [ -n "$PHASEGATE_RUN" ]; then flags+=("--run=$PHASEGATE_RUN"); fi
        if [ -n "$PHASEGATE_REQUIRE" ]; then flags+=("--require=$PHASEGATE_REQUIRE"); fi
        if [ -n "$PHASEGATE_OLD" ]; then flags+=("--old=$PHASEGATE_OLD"); fi
        if [ -n "$PHASEGATE_WORKFLOW" ]; then flags+=("--workflow=$PHASEGATE_WORKFLOW"); fi

        node "$GITHUB_ACTION_PATH/bin/phasegate" --version || refuse "phasegate could not build itself. The step's log says why."
        node "$GITHUB_ACTION_PATH/bin/phasegate" verify "${flags[@]}"
