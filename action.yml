name: twokey verify
description: Runs a pull request's checks in a clean room, with the tests as they are at its base.

inputs:
  verify-cmd:
    description: The checks, one on each line. Without any, those of twokey.yml at the base count.
    default: ""
  approve-label:
    description: The label by which a maintainer allows the test changes of the current commit.
    default: twokey-approve
  working-directory:
    description: The folder in which the checks run.
    default: .
  token:
    description: Only for asking who has put the label on. No check sees it.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    - name: Build twokey
      shell: bash
      run: node "$GITHUB_ACTION_PATH/scripts/setup.mjs" --cli

    # Only the event of labelling counts, and it names one commit. A label that stays on approves no later push.
    - name: Look for an approval
      id: approval
      if: github.event.action == 'labeled' && github.event.label.name == inputs.approve-label
      shell: bash
      env:
        GH_TOKEN: ${{ inputs.token }}
        SENDER: ${{ github.event.sender.login }}
        LABELLED: ${{ github.event.pull_request.head.sha }}
      working-directory: ${{ inputs.working-directory }}
      run: |
        permission=$(gh api "repos/$GITHUB_REPOSITORY/collaborators/$SENDER/permission" --jq .permission)
        if [[ $permission != admin && $permission != write ]]; then
          echo "::warning::$SENDER cannot write to this repository, so the label approves nothing."
        elif [[ $(git rev-parse HEAD) != "$LABELLED" && $(git rev-parse --quiet --verify 'HEAD^2' || true) != "$LABELLED" ]]; then
          echo "::warning::Another commit is checked out than the one that was labelled, so the label approves nothing."
        else
          echo "approved=true" >> "$GITHUB_OUTPUT"
        fi

    - name: Verify
      shell: bash
      env:
        CHECKS: ${{ inputs.verify-cmd }}
        APPROVED: ${{ steps.approval.outputs.approved }}
        # The config is read from the base, which the maintainers have merged.
        TWOKEY_TRUST: "1"
      working-directory: ${{ inputs.working-directory }}
      run: |
        flags=(--markdown "$GITHUB_STEP_SUMMARY")
        while IFS= read -r check; do
          if [[ $check == *[![:space:]]* ]]; then flags+=("--verify-cmd=$check"); fi
        done <<< "$CHECKS"
        if [[ $APPROVED == true ]]; then flags+=(--approve); fi
        node "$GITHUB_ACTION_PATH/apps/cli/dist/main.js" verify "${flags[@]}"
