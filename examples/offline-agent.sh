#!/bin/sh
# Stands in for a model in the examples. twokey gives it the prompt on stdin, and takes stdout as its reply.
cat > /dev/null

case "$TWOKEY_ROLE:$TWOKEY_TASK" in
  worker:survey)
    for name in $(sed -n 's/^export function \([a-z]*\).*/\1/p' playbooks/agent-driven/src/math.mjs); do
      twokey spawn add "$name" function-page --var "name=$name"
    done
    ;;
  worker:survey/*)
    printf '# %s\n\nTakes two numbers, and returns one.\n' "$TWOKEY_VAR_NAME" > "playbooks/agent-driven/docs/$TWOKEY_VAR_NAME.md"
    ;;
  worker:*) echo "BLOCKED: the offline agent has no answer for $TWOKEY_TASK" ;;
  *) echo '{ "verdict": "accept", "findings": [] }' ;;
esac
